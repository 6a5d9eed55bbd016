import { MAX_WRITE_BYTES } from '../model/channel';
import { type Body, isTextual, readBody, readRequest, soon } from './bodies';
import { inTurn, type Link, newWriteId, wrap, writeAddress } from './link';

type Args = [input: RequestInfo | URL, init?: RequestInit | null];

const KEPT_REPLIES = 10;

/** A reply that may not be read did still come. */
function statusOf({ type, status }: Response): number {
  return type === 'opaqueredirect' ? 302 : type === 'opaque' ? 202 : status;
}

export function watchFetch(link: Link): void {
  /** For each followed write, a copy of its reply, or nothing where it got none. */
  const replies = new Map<string, Promise<Response | undefined>>();

  function follow(id: string, pending: Promise<Response>): Promise<Response> {
    const copy = pending.then(
      async (response) => {
        const { headers } = response;
        const isReadable =
          isTextual(headers.get('content-type')) && Number(headers.get('content-length')) <= MAX_WRITE_BYTES;
        const kept = response.clone();
        const status = statusOf(response);
        // A refusal is told at once, since the page may send the write again as soon as it sees the status.
        const tell = (text = ''): unknown => link.tell({ type: 'reply', id, status, text });
        if (isReadable && status < 400) {
          const reading = soon(kept.clone().text()).then(tell);
          link.reading = reading;
          await reading;
          if (link.reading === reading) link.reading = undefined;
        } else tell();
        return kept;
      },
      () => void link.tell({ type: 'reply', id, status: 0, text: '' }),
    );
    replies.set(id, copy);
    for (const old of [...replies.keys()].slice(0, -KEPT_REPLIES)) replies.delete(old);
    // A promise of its own, so that a failure that the page does not handle is still reported as that.
    return pending.then((response) => response);
  }

  async function replyOf(id = ''): Promise<Response> {
    const reply = await replies.get(id);
    if (!reply) throw new TypeError('Failed to fetch');
    return reply.clone();
  }

  wrap(window, 'fetch', (call, _self, args: Args) => {
    if (link.mode === 'off') return call(args);
    const [input, init] = args;
    const request = input instanceof Request ? input : undefined;
    const method = String(init?.method ?? request?.method).toUpperCase();
    const url = writeAddress(method, request?.url ?? String(input));
    if (!url || (init?.signal ?? request?.signal)?.aborted) return call(args);

    const id = newWriteId();
    const send = (body: Body, sent: unknown[]): unknown => {
      const decision = link.tell({ type: 'write', id, method, url, body });
      if (decision?.action === 'stop') return replyOf(decision.of);
      return decision ? follow(id, call(sent) as Promise<Response>) : call(sent);
    };
    const body = inTurn(
      link,
      request && !init?.body ? readRequest(request, link.mode === 'hold') : readBody(init?.body),
    );
    if (!(body instanceof Promise)) return send(body, args);
    if (link.mode !== 'hold') {
      void body.then((read) => link.tell({ type: 'write', id, method, url, body: read, hasLeft: true }));
      return call(args);
    }
    // Made now, as `fetch` would, so that the page cannot tell that it waits.
    return new Promise((resolve) => {
      const held = new Request(input, init ?? undefined);
      resolve(body.then((read) => send(read, [held])));
    });
  });
}
