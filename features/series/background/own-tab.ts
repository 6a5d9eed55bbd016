/* The tab in which a schedule has a draft open. It is on record, so that it is closed even if the worker dies. */

import browser from 'webextension-polyfill';
import type { Owner } from '../../../core/identity';
import { containerOf, inContainer } from '../../../history/containers';
import { attemptIn, editorIn, sessionStart } from '../../../publish/background/tabs';
import type { Series } from '../model/model';
import { changeProgress, progressOf } from './facts';
import { pressesNoted } from './presses';

/** Opens a background tab where the account is signed in. On macOS the browser runs on with no window. */
export async function createTab(owner: Owner, url: string): Promise<number> {
  const normal = (await browser.windows.getAll({ windowTypes: ['normal'] })).find(({ incognito }) => !incognito);
  const tab = await inContainer(await containerOf(owner), async (store) =>
    normal
      ? browser.tabs.create({ url, active: false, windowId: normal.id, ...store })
      : (await browser.windows.create({ url, focused: false, ...store })).tabs?.[0],
  );
  if (tab?.id === undefined) throw new Error('The browser opened no tab.');
  return tab.id;
}

/** A tab whose request is in flight stays: closing would cut off the reply that the retry gate waits for. */
export async function removeTab(tabId: number): Promise<void> {
  const attempt = await attemptIn(tabId);
  const isInFlight = attempt?.request && !attempt.reply && !attempt.post;
  if (!isInFlight) await browser.tabs.remove(tabId).catch(() => undefined);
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
  if (tab.session === (await sessionStart())) await removeTab(tab.id);
  await leaveTab(series);
}

export async function openTab(series: Series, draftId: string, url: string): Promise<number> {
  await closeTab(series);
  const session = await sessionStart();
  const id = await createTab(series, url);
  await changeProgress(series.id, (progress) => {
    progress.tab = { id, session, draftId, openedAt: Date.now() };
  }).catch(async (error: unknown) => {
    await removeTab(id);
    throw error;
  });
  return id;
}

export async function handOverTab(series: Series, tabId: number): Promise<void> {
  const session = await sessionStart();
  await changeProgress(series.id, (progress) => {
    progress.captcha = { tabId, session, at: Date.now() + progress.skew };
  });
  await leaveTab(series);
  const { windowId } = await browser.tabs.update(tabId, { active: true });
  if (windowId !== undefined) await browser.windows.update(windowId, { drawAttention: true });
}

export async function awaitsCaptcha(series: Series, since: number): Promise<boolean> {
  const { captcha } = await progressOf(series);
  if (!captcha || captcha.at < since || captcha.session !== (await sessionStart())) return false;
  return (await editorIn(captcha.tabId)) !== undefined;
}
