import browser from 'webextension-polyfill';
import { db } from '../../runtime/database';
import type { Job } from '../../runtime/jobs';
import { apply } from './guard';
import { endPrivateSession, privateSession } from './private-session';

/** Deletes the records of short posts when their time is up. */
export async function forgettingJobs(now: number): Promise<Job[]> {
  const first = await db.attempts.orderBy('forgetAt').first();
  const run = (): Promise<number> => db.attempts.where('forgetAt').belowOrEqual(now).delete();
  return first?.forgetAt ? [{ key: 'forget short posts', dueAt: first.forgetAt, run }] : [];
}

/** Forgets all that came from private windows, once none is left. The browser may still list a tab that is closing. */
export async function forgetPrivateWindows(closedTabId?: number): Promise<void> {
  if (!(await privateSession()).isOpen) return;
  const open = await browser.tabs.query({});
  if (open.some(({ id, incognito }) => incognito && id !== closedTabId)) return;
  await endPrivateSession();
  const { tabs } = await privateSession();
  await apply(() => [{ type: 'private-ended', tabIds: tabs }]);
}
