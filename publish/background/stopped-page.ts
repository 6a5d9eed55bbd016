/* The extension's own page, in place of the browser's error page for a form. */
import browser from 'webextension-polyfill';
import { isSameAddress } from '../model/blocks';
import { notify } from './notify';

const LOOKS = 20;
const LOOK_EVERY_MS = 100;

export async function showStopped(tabId: number, attemptId: string): Promise<void> {
  const url = browser.runtime.getURL(`/stopped.html#${attemptId}`);
  // Chrome shows no page of ours in a private tab.
  if ((await browser.tabs.get(tabId)).incognito) await browser.windows.create({ url });
  else await browser.tabs.update(tabId, { url });
}

/** A request's failure is reported before its error page shows, and a site may show a page of its own instead. */
export async function replaceErrorPage(tabId: number, attemptId: string, address: string): Promise<void> {
  for (let looks = 0; looks < LOOKS; looks++) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    const { url = '', status } = await browser.tabs.get(tabId);
    if (status !== 'complete' || !isSameAddress(url, address)) continue;
    if ((await notify({ tabId, frameId: 0 }, { type: 'ping' }, LOOK_EVERY_MS)) === 'gone')
      return showStopped(tabId, attemptId);
  }
}
