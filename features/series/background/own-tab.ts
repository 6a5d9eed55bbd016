/* The tab in which a schedule has a draft open. It is on record, so that it is closed even if the worker dies. */

import browser from 'webextension-polyfill';
import { attemptIn, sessionStart } from '../../../publish/background/tabs';
import type { Series } from '../model/model';
import { changeProgress, progressOf } from './facts';
import { pressesNoted } from './presses';

/** On macOS the browser runs on with no window, and a private one has no sign-in. */
async function createTab(url: string): Promise<number> {
  const normal = (await browser.windows.getAll({ windowTypes: ['normal'] })).find(({ incognito }) => !incognito);
  const tab = normal
    ? await browser.tabs.create({ url, active: false, windowId: normal.id })
    : (await browser.windows.create({ url, focused: false })).tabs?.[0];
  if (tab?.id === undefined) throw new Error('The browser opened no tab.');
  return tab.id;
}

/** The tab is the author's from now on. */
async function leaveTab({ id }: Series): Promise<void> {
  // The record of the tab is what tells a press to be the schedule's.
  await pressesNoted();
  await changeProgress(id, (progress) => {
    progress.tab = undefined;
  });
}

export async function closeTab(series: Series): Promise<void> {
  const { tab } = await progressOf(series);
  if (!tab) return;
  // After a restart, the number is some other tab's.
  if (tab.session === (await sessionStart())) {
    const attempt = await attemptIn(tab.id);
    // Closing would cut the request off, and with it the reply that the retry gate waits for.
    const isInFlight = attempt?.request && !attempt.reply && !attempt.post;
    if (!isInFlight) await browser.tabs.remove(tab.id).catch(() => undefined);
  }
  await leaveTab(series);
}

export async function openTab(series: Series, draftId: string, url: string): Promise<number> {
  await closeTab(series);
  const session = await sessionStart();
  const id = await createTab(url);
  await changeProgress(series.id, (progress) => {
    progress.tab = { id, session, draftId, openedAt: Date.now() };
  });
  return id;
}

export async function handOverTab(series: Series, tabId: number): Promise<void> {
  await leaveTab(series);
  const { windowId } = await browser.tabs.update(tabId, { active: true });
  if (windowId !== undefined) await browser.windows.update(windowId, { drawAttention: true });
}
