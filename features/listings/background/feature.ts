import { announceChange } from '../../../runtime/changes';
import { db } from '../../../runtime/database';
import type { Feature, Job } from '../../feature';
import { DAY, MINUTE } from '../model/limits';
import { checkRecoveries } from './checks';
import { handleRequest } from './requests';
import { continueRun } from './run';
import { canRunUnattended } from './setup';
import { load, nextUploadAt, replaceRun } from './store';
import { requestUpload } from './upload';

async function pendingWork(now: number): Promise<Job[]> {
  const [setup = {}, status, run, upload, soonest] = await Promise.all([
    load('setup'),
    load('status'),
    load('run'),
    load('upload'),
    db.recoveries.orderBy('checkAt').first(),
  ]);
  const work: Job[] = [];
  if (soonest?.checkAt !== undefined) work.push({ dueAt: soonest.checkAt, start: checkRecoveries });
  if (upload?.dueAt !== undefined)
    work.push({ dueAt: Math.max(upload.dueAt, nextUploadAt(upload)), start: requestUpload });
  if (run) work.push({ dueAt: run.resumeAt, start: () => continueRun(run) });
  else if (status?.last && !setup.weeklyOff && canRunUnattended(setup)) {
    const { at, hasReport } = status.last;
    work.push({ dueAt: Math.min(at, now) + (hasReport ? 7 * DAY : DAY), start: () => replaceRun('sources') });
  }
  return work;
}

let isWorking = false;
/** After a fault such as a full disk, the same job would be due again at once. */
let restUntil = 0;

/** One job at a time: they share Avito's limits, and the files that they read. */
async function workOnce(): Promise<void> {
  if (isWorking) return;
  isWorking = true;
  try {
    const now = Date.now();
    await (await pendingWork(now)).find(({ dueAt }) => dueAt <= now)?.start();
  } catch (error) {
    restUntil = Date.now() + MINUTE;
    throw error;
  } finally {
    isWorking = false;
  }
}

export const listings: Feature = {
  async jobs(now) {
    const dueAt = Math.min(...(await pendingWork(now)).map((job) => job.dueAt));
    if (isWorking) return [{ dueAt: Infinity, start: workOnce }];
    return dueAt === Infinity ? [] : [{ dueAt: Math.max(dueAt, restUntil), start: workOnce }];
  },

  async handle(request) {
    await handleRequest(request);
    announceChange();
  },
};
