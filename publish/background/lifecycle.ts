import browser, { type Tabs } from 'webextension-polyfill';
import { storedAddress } from '../../core/address';
import { platformAt } from '../../platforms/support/lookup';
import { db } from '../../runtime/database';
import type { GuardEvent } from '../model/events';
import { guardOpenTabs, registerAddedSites, registeredScripts } from './added-sites';
import { apply, readState } from './guard';
import { loadGuardIn } from './guard-script';
import { pingAll } from './later-effects';
import { forgetNavigations } from './request-order';

const DAY = 86_400_000;

/** Lets a read-back, or the message that woke the worker, go first. */
const giveWay = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 300));

async function firstStart(): Promise<GuardEvent> {
  const since = Date.now() - DAY;
  const [open, recent] = await Promise.all([
    browser.tabs.query({}),
    db.attempts.where('changedAt').above(since).toArray(),
  ]);
  const tabs = open.flatMap(({ id, url }) => (id && url ? { id, url, storedUrl: storedAddress(url) } : []));
  return { type: 'started', tabs, recent };
}

/** An update takes the granted sites' scripts away, so they come back first, whatever else the start has to do. */
async function restoreScripts(): Promise<void> {
  const isFirst = !(await registeredScripts());
  if (!isFirst) await giveWay();
  await registerAddedSites();
  if (isFirst) await guardOpenTabs();
}

/** Runs at each start of the worker, ahead of any event. The first follows a browser start or an update. */
export async function resume(): Promise<void> {
  const starting = apply(async ({ startedAt }) => [
    startedAt ? { type: 'started', tabs: [], recent: [] } : await firstStart(),
  ]);
  // Pages must get the guard even so: it is the guard that tells the user of a fault.
  await Promise.all([starting.catch(console.error), restoreScripts()]);
}

/** The next page of a tab may be on another site. It can still be the answer to a press, and its editor is gone. */
export function followNavigations(): () => void {
  const follow = async (tabId: number, { url, status }: Tabs.OnUpdatedChangeInfoType): Promise<void> => {
    const isLoaded = status === 'complete';
    if (!isLoaded && !url) return;
    if (isLoaded) await giveWay();
    const { frames, presses, active } = await readState();
    const isElsewhere = url?.startsWith('http') && !active.includes(platformAt(url).id);
    // A page from the back/forward cache may have only a loader, even on an active platform.
    if ((isLoaded || isElsewhere) && presses.some((press) => press.tabId === tabId && !press.dismissed))
      await loadGuardIn(tabId);
    // Between two pages no frame answers, and the next one's report must still find the editor that sent the form.
    if (isLoaded && (await browser.tabs.get(tabId).catch(() => undefined))?.status === 'complete')
      await pingAll(frames.filter((frame) => frame.tabId === tabId));
  };
  browser.tabs.onUpdated.addListener(follow);
  return () => browser.tabs.onUpdated.removeListener(follow);
}

export async function forgetTab(tabId: number): Promise<void> {
  forgetNavigations(tabId);
  await apply(({ frames, presses }) =>
    [...frames, ...presses].some((each) => each.tabId === tabId) ? [{ type: 'tab-closed', tabId }] : [],
  );
}

/** An update leaves open editors unguarded for a moment, so with one open it waits for the browser's next start. */
export async function updateUnlessEditing(): Promise<void> {
  const { frames } = await readState();
  if (!frames.some(({ editors }) => editors.length > 0)) browser.runtime.reload();
}
