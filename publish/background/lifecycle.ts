import browser from 'webextension-polyfill';
import { storedAddress } from '../../core/address';
import { db } from '../../runtime/database';
import { guardOpenTabs, registerAddedSites } from './added-sites';
import { dispatch, openAttempts } from './attempts';
import { lowerFence, raiseFence } from './fence';
import { type Room, readRoom, withRoom } from './seats';

const DAY = 86_400_000;

/** A restored tab can still hold the posted form, one F5 away from sending it again. */
async function fenceRestoredTabs(room: Room): Promise<void> {
  const stale = await browser.declarativeNetRequest.getSessionRules();
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: stale.map(({ id }) => id) });
  const recent = await db.attempts
    .where('changedAt')
    .above(Date.now() - DAY)
    .toArray();
  for (const { id: tabId, url } of await browser.tabs.query({})) {
    const attempt = recent.findLast(
      ({ request, state }) => request?.url === storedAddress(url ?? '') && state !== 'failed',
    );
    if (!attempt || !tabId || !url) continue;
    const tab = { attemptId: attempt.id, frameId: 0 };
    room.tabs[tabId] = tab;
    await raiseFence(tabId, tab, { url, navigates: true, shared: true });
  }
}

/** Runs at each start of the worker, ahead of any event. The first follows a browser start or an update. */
export async function resume(): Promise<void> {
  const isFirstStart = await withRoom(async (room) => {
    if (room.startedAt) {
      // No worker falls asleep this soon after a press, so the last one died and may have lost the request's event.
      const pressed = await db.attempts.where('state').equals('submitting').toArray();
      for (const { id } of pressed) await dispatch(id, { type: 'unwatched', why: 'restart' });
      return false;
    }
    room.startedAt = Date.now();
    for (const { id } of await openAttempts()) await dispatch(id, { type: 'interrupted' });
    await fenceRestoredTabs(room);
    return true;
  }).catch((error: unknown) => {
    // Pages must get the guard even so: it is the guard that tells the user of a fault.
    console.error(error);
    return true;
  });
  await registerAddedSites();
  if (isFirstStart) await guardOpenTabs();
}

export function forgetTab(tabId: number): Promise<void> {
  return withRoom(async (room) => {
    const tab = room.tabs[tabId];
    room.seats = room.seats.filter((seat) => seat.tabId !== tabId);
    delete room.tabs[tabId];
    delete room.typedTitles[tabId];
    await lowerFence(tabId, tab);
    if (tab) await dispatch(tab.attemptId, { type: 'left' });
  });
}

/** An update leaves open editors unguarded for a moment, so with one open it waits for the browser's next start. */
export async function updateUnlessEditing(): Promise<void> {
  const { seats } = await readRoom();
  if (!seats.some((seat) => seat.draft)) browser.runtime.reload();
}
