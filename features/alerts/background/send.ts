import browser from 'webextension-polyfill';
import type { Outgoing } from '../../../core/alert';
import { READ_TIMEOUT_MS } from '../../../core/limits';
import { needsHttps } from '../../../core/webhook-address';
import { patternOf } from '../../../history/data/access';
import { type DataType, hasServiceAccess } from '../../../runtime/service-hosts';
import { type Channel, dataIn } from '../model/model';
import type { SendResult } from '../model/retries';
import { SERVICES } from '../model/services';
import type { Service } from '../model/services/service';

const MAX_SAID_LENGTH = 200;

function retryAfterMs({ headers }: Response): number {
  const after = headers.get('retry-after') ?? '';
  return Number(after) * 1_000 || Date.parse(after) - Date.now() || 0;
}

async function readReply(response: Response, read: Service['read']): Promise<SendResult> {
  if (!read) {
    void response.body?.cancel().catch(() => undefined);
    return {};
  }
  const text = await response.text().catch(() => '');
  const json = Object(await new Response(text).json().catch(() => undefined));
  const { said, ...result } = read({ status: response.status, headers: response.headers, text, json });
  // The service's words are stored and shown, and could quote a token.
  return { ...result, said: said?.replace(/(?=[\w-]*\d)[\w-]{20,}/g, '…').slice(0, MAX_SAID_LENGTH) };
}

/** Never throws: the browser's errors quote the address, which is a secret. */
async function call(address: string, data: DataType[], init: RequestInit, read?: Service['read']): Promise<SendResult> {
  try {
    if (needsHttps(address)) return { problem: 'not-https' };
    if (!(await hasServiceAccess([patternOf(address)], data))) return { problem: 'permission' };
    const signal = AbortSignal.timeout(READ_TIMEOUT_MS);
    const response = await fetch(address, { ...init, signal, credentials: 'omit', cache: 'no-store' });
    if (response.type === 'opaqueredirect') return { problem: 'redirect' };
    const failure: SendResult = response.ok ? {} : { problem: 'status', waitMs: retryAfterMs(response) };
    return { status: response.status, ...failure, ...(await readReply(response, read)) };
  } catch {
    return { problem: 'network' };
  }
}

/** A redirect would turn the POST into a GET, and a sign-in page would then pass for a delivery. */
function post(json: unknown): RequestInit {
  const headers = { 'content-type': 'application/json; charset=utf-8' };
  return { method: 'POST', headers, body: JSON.stringify(json), redirect: 'manual' };
}

export async function send({ key, message, raisedAt }: Outgoing, channel?: Channel): Promise<SendResult> {
  const data = dataIn(message.kind);
  if (message.kind === 'ping') return call(message.address, data, {});
  if (message.kind === 'webhook') return call(message.address, data, post(message.json));
  if (channel && channel.kind !== 'browser') {
    const { kind, address = '', secret } = channel;
    const { request, read, gapMs } = SERVICES[kind];
    const { url, json } = await request({ key, raisedAt, ...message }, { address, secret }, Date.now());
    const result = await call(url, data, post(json), read);
    return { ...result, gapMs };
  }
  const iconUrl = browser.runtime.getURL('/icons/128.png');
  return browser.notifications
    .create(key, { type: 'basic', iconUrl, title: message.heading, message: message.text })
    .then(
      () => ({}),
      () => ({ problem: 'notification' }),
    );
}
