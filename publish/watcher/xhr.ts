import { type Body, readBody } from './bodies';
import { inTurn, type Link, newWriteId, wrap, writeAddress } from './link';

type Snapshot = Partial<Record<keyof XMLHttpRequest, unknown>>;

const KEPT_REPLIES = 10;
const NO_REPLY: Snapshot = { status: 0 };

function textOf(xhr: XMLHttpRequest): string {
  if (xhr.responseType === 'json') return JSON.stringify(xhr.response);
  return typeof xhr.response === 'string' ? xhr.response : '';
}

/** All that a page can learn of a reply, for a repeat to be given. */
function snapshotOf(xhr: XMLHttpRequest): Snapshot {
  const { status, statusText, response, responseURL } = xhr;
  const headers = xhr.getAllResponseHeaders();
  const lines = headers.split('\r\n').map((line) => line.split(/: (.*)/s));
  return {
    status,
    statusText,
    response,
    responseURL,
    responseText: textOf(xhr),
    getAllResponseHeaders: () => headers,
    getResponseHeader: (name: string) => lines.find(([key]) => key === name.toLowerCase())?.[1] ?? null,
  };
}

export function watchXhr(link: Link): void {
  const opened = new WeakMap<XMLHttpRequest, { method: string; url?: string; isAsync: boolean; shown?: string[] }>();
  const replies = new Map<string, Snapshot | Promise<Snapshot>>();

  function follow(xhr: XMLHttpRequest, id: string): () => void {
    let end = (): void => undefined;
    const reply = new Promise<Snapshot>((resolve) => {
      end = () => {
        if (xhr.readyState !== 4 || replies.get(id) !== reply) return;
        xhr.removeEventListener('readystatechange', end, true);
        const snapshot = snapshotOf(xhr);
        replies.set(id, snapshot);
        resolve(snapshot);
        link.tell({ type: 'reply', id, status: xhr.status, text: textOf(xhr) });
      };
    });
    // Capturing puts it ahead of the page's own listeners, which may send the write again.
    xhr.addEventListener('readystatechange', end, true);
    replies.set(id, reply);
    for (const old of [...replies.keys()].slice(0, -KEPT_REPLIES)) replies.delete(old);
    return end;
  }

  function answer(xhr: XMLHttpRequest, snapshot: Snapshot): void {
    const shown = Object.entries({ ...snapshot, readyState: 4 });
    for (const [name, value] of shown) Object.defineProperty(xhr, name, { value, configurable: true });
    Object.assign(opened.get(xhr) ?? {}, { shown: shown.map(([name]) => name) });
    xhr.dispatchEvent(new Event('readystatechange'));
    for (const type of [snapshot.status ? 'load' : 'error', 'loadend']) xhr.dispatchEvent(new ProgressEvent(type));
  }

  wrap(XMLHttpRequest.prototype, 'open', (call, xhr: XMLHttpRequest, args: [string, string, boolean?]) => {
    for (const name of opened.get(xhr)?.shown ?? []) Reflect.deleteProperty(xhr, name);
    const result = call(args);
    const method = String(args[0]).toUpperCase();
    opened.set(xhr, {
      method,
      url: writeAddress(method, String(args[1])),
      isAsync: args.length < 3 || Boolean(args[2]),
    });
    return result;
  });

  wrap(XMLHttpRequest.prototype, 'send', (call, xhr: XMLHttpRequest, args: [unknown?]) => {
    const request = opened.get(xhr);
    const url = request?.url;
    if (link.mode === 'off' || !request || !url || xhr.readyState !== 1) return call(args);
    // A second `send` without an `open` is the browser's to refuse.
    request.url = undefined;
    const { method, isAsync } = request;
    const id = newWriteId();
    const isCurrent = (): boolean => opened.get(xhr) === request && xhr.readyState === 1;
    const send = (body: Body): unknown => {
      const decision = link.tell({ type: 'write', id, method, url, body });
      if (decision?.action !== 'stop') {
        const end = decision && follow(xhr, id);
        try {
          return call(args);
        } finally {
          // A synchronous request that fails raises no event.
          if (!isAsync) end?.();
        }
      }
      const reply = replies.get(decision.of ?? '') ?? NO_REPLY;
      if (!isAsync) return answer(xhr, reply instanceof Promise ? NO_REPLY : reply);
      return void Promise.resolve(reply).then((snapshot) => setTimeout(() => isCurrent() && answer(xhr, snapshot)));
    };
    const body = isAsync ? inTurn(link, readBody(args[0])) : readBody(args[0]);
    if (!(body instanceof Promise)) return send(body);
    if (link.mode === 'hold' && isAsync) return void body.then((read) => isCurrent() && send(read));
    void body.then((read) => link.tell({ type: 'write', id, method, url, body: read, hasLeft: true }));
    return call(args);
  });
}
