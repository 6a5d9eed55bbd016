import browser from 'webextension-polyfill';
import { type Handler, sendingTo } from '../../runtime/messaging';
import type { Notice } from '../model/messages';
import type { FrameId } from '../model/state';

const sendToPage = sendingTo<{ notice: Handler<Notice> }>();

/** Resolves to `gone` where the frame no longer runs the guard, and to `busy` where it takes too long. */
export function notify<Reply>(
  { tabId, frameId }: FrameId,
  notice: Notice,
  timeoutMs: number,
): Promise<Reply | 'gone' | 'busy'> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, timeoutMs, 'busy');
    sendToPage('notice', notice, { tabId, frameId })
      .then(
        (answer) => resolve(answer.ok ? (answer.value as Reply) : 'busy'),
        () => resolve('gone'),
      )
      .finally(() => clearTimeout(timer));
  });
}

/** Has every frame of a tab report now. It does not throw where the tab has no guard. */
export async function askToLook(tabId: number): Promise<void> {
  await sendToPage('notice', { type: 'look' }, { tabId }).catch(() => undefined);
}

/** After a description or a setting has changed. */
export async function askAllToLook(): Promise<void> {
  // Only the tabs of granted hosts show an address. Those whose guard is off are in no frame of ours, but do listen.
  for (const { id, url } of await browser.tabs.query({ discarded: false }))
    if (id && url?.startsWith('http')) void askToLook(id);
}
