import { db } from '../../runtime/database';
import type { Job } from '../../runtime/jobs';
import { readState } from './guard';

/** Deletes the records of short posts when their time is up, and a private window's once its tab is closed. */
export async function forgettingJobs(now: number): Promise<Job[]> {
  const [first, { presses }, privates] = await Promise.all([
    db.attempts.orderBy('forgetAt').first(),
    readState(),
    db.attempts.where('isPrivate').equals(1).primaryKeys(),
  ]);
  const left = privates.filter((id) => !presses.some(({ attemptId }) => attemptId === id));
  const run = async (): Promise<void> => {
    await db.attempts.where('forgetAt').belowOrEqual(now).delete();
    await db.attempts.bulkDelete(left);
  };
  return first?.forgetAt ? [{ key: 'forget short posts', dueAt: left.length > 0 ? now : first.forgetAt, run }] : [];
}
