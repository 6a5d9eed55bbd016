import browser from 'webextension-polyfill';
import { storedAddress } from '../../core/address';
import { db } from '../../runtime/database';
import type { GuardEvent } from '../model/events';
import { guardOpenTabs, registerAddedSites } from './added-sites';
import { apply, readState } from './guard';
import { forgetNavigations } from './request-order';

const DAY = 86_400_000;

async function firstStart(): Promise<GuardEvent> {
  const since = Date.now() - DAY;
  const [open, recent] = await Promise.all([
    browser.tabs.query({}),
    db.attempts.where('changedAt').above(since).toArray(),
  ]);
  const tabs = open.flatMap(({ id, url }) => (id && url ? { id, url, storedUrl: storedAddress(url) } : []));
  return { type: 'started', tabs, recent };
}

/** Runs at each start of the worker, ahead of any event. The first follows a browser start or an update. */
export async function resume(): Promise<void> {
  let isFirst = true;
  await apply(async ({ startedAt }) => {
    isFirst = !startedAt;
    return [isFirst ? await firstStart() : { type: 'started', tabs: [], recent: [] }];
    // Pages must get the guard even so: it is the guard that tells the user of a fault.
  }).catch(console.error);
  await registerAddedSites();
  if (isFirst) await guardOpenTabs();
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
