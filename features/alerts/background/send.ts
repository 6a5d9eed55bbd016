import browser from 'webextension-polyfill';
import type { Outgoing } from '../../../core/alert';
import { READ_TIMEOUT_MS } from '../../../core/limits';
import { patternOf } from '../../../history/data/access';
import type { Channel } from '../model/model';
import { discordPayload, jsonPayload } from '../model/payloads';
import type { SendResult } from '../model/retries';

/** Discord gives seconds in the body of a 429, and warns in a header when the next request would get one. */
async function askedWaitMs(response: Response, isDiscord: boolean): Promise<number> {
  const { headers, status } = response;
  if (response.ok) {
    const isSpent = isDiscord && headers.get('x-ratelimit-remaining') === '0';
    return isSpent ? Number(headers.get('x-ratelimit-reset-after')) * 1_000 : 0;
  }
  const body: unknown = isDiscord && status === 429 ? await response.json().catch(() => undefined) : undefined;
  const after = headers.get('retry-after') ?? '';
  return (Number(Object(body).retry_after) || Number(after)) * 1_000 || Date.parse(after) - Date.now() || 0;
}

/** Never throws: the browser's errors quote the address, which is a secret. */
async function call(address: string, init: RequestInit, isDiscord = false): Promise<SendResult> {
  try {
    if (!(await browser.permissions.contains({ origins: [patternOf(address)] }))) return { problem: 'permission' };
    const signal = AbortSignal.timeout(READ_TIMEOUT_MS);
    const response = await fetch(address, { ...init, signal, credentials: 'omit', cache: 'no-store' });
    if (response.type === 'opaqueredirect') return { problem: 'redirect' };
    const waitMs = await askedWaitMs(response, isDiscord);
    if (!response.bodyUsed) void response.body?.cancel().catch(() => undefined);
    return { problem: response.ok ? undefined : 'status', status: response.status, waitMs };
  } catch {
    return { problem: 'network' };
  }
}

/** A redirect would turn the POST into a GET, and a sign-in page would then pass for a delivery. */
function post(json: unknown): RequestInit {
  const headers = { 'content-type': 'application/json' };
  return { method: 'POST', headers, body: JSON.stringify(json), redirect: 'manual' };
}

export async function send({ key, message, raisedAt }: Outgoing, channel?: Channel): Promise<SendResult> {
  if (message.kind === 'ping') return call(message.address, {});
  if (message.kind === 'webhook') return call(message.address, post(message.json));
  const alert = { key, ...message };
  if (channel?.kind === 'json') return call(channel.address, post(jsonPayload(alert, raisedAt)));
  if (channel?.kind === 'discord') {
    const url = new URL(channel.address);
    // Without it Discord answers success even for a message that it did not save.
    url.searchParams.set('wait', 'true');
    return call(url.href, post(discordPayload(alert, raisedAt)), true);
  }
  const iconUrl = browser.runtime.getURL('/icons/128.png');
  return browser.notifications.create(key, { type: 'basic', iconUrl, title: alert.heading, message: alert.text }).then(
    () => ({}),
    () => ({ problem: 'notification' }),
  );
}
