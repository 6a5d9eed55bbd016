import browser from 'webextension-polyfill';
import type { Job } from '../features/feature';
import { FEATURES } from '../features/index';
import { nextDailyAt } from '../history/lists/daily';
import { isWalking, refreshPlatform, resumeWalk } from '../history/lists/sync';
import { guardedPlatform } from '../history/platforms';
import { readBack, readDueAt } from '../publish/background/read-back';
import { changeSettings, db, readSettings } from './database';

/** Chrome fires no alarm sooner than 30 seconds, and keeps a worker for 30 seconds after its last activity. */
const TIMER_REACH_MS = 29_000;
/** Running work is looked at this often, which keeps the worker up through a long download, or picks the work up. */
const WATCHDOG_MS = 20_000;

async function dailyJob(now: number): Promise<Job[]> {
  const [settings, used] = await Promise.all([
    readSettings(),
    db.platforms.filter((record) => record.usedAt !== undefined && !record.off).toArray(),
  ]);
  if (used.length === 0) return [];
  const lastAt = settings.refreshedAt ?? Math.min(...used.map((record) => record.usedAt ?? now));
  const start = async (): Promise<void> => {
    await changeSettings({ refreshedAt: now });
    for (const { id } of used) {
      const platform = await guardedPlatform(id);
      if (platform) refreshPlatform(platform).catch(console.error);
    }
  };
  // A clock that was set back must not put the refresh off.
  return [{ dueAt: nextDailyAt(settings.refreshTime, Math.min(lastAt, now)), start }];
}

async function walkJobs(): Promise<Job[]> {
  const jobs: Job[] = [];
  for (const list of await db.lists.toArray()) {
    const { walk } = list;
    const platform = walk && (await guardedPlatform(list.platform));
    if (!walk || !platform) continue;
    jobs.push({
      dueAt: isWalking(list) ? Infinity : walk.resumeAt,
      start: () => resumeWalk(platform, list.account, walk),
    });
  }
  return jobs;
}

async function readBackJobs(): Promise<Job[]> {
  const watched = await db.attempts.where('nextReadAt').above(0).toArray();
  return watched.map((attempt) => ({ dueAt: readDueAt(attempt), start: () => readBack(attempt) }));
}

/** The one kind of work that someone is watching for. */
export async function startDueReads(): Promise<void> {
  for (const job of await readBackJobs()) if (job.dueAt <= Date.now()) job.start().catch(console.error);
}

let timer: ReturnType<typeof setTimeout> | undefined;

/** Starts what is due, and sets the one alarm for what is not. All of it is derived from the database. */
export async function runDueWork(wake: () => void): Promise<void> {
  const now = Date.now();
  let nextAt = Infinity;
  for (const collect of [readBackJobs, walkJobs, dailyJob, ...Object.values(FEATURES).map(({ jobs }) => jobs)]) {
    for (const job of (await collect?.(now)) ?? []) {
      if (job.dueAt <= now) job.start().then(wake, console.error);
      const isRunning = job.dueAt <= now || job.dueAt === Infinity;
      nextAt = Math.min(nextAt, isRunning ? now + WATCHDOG_MS : job.dueAt);
    }
  }
  clearTimeout(timer);
  if (nextAt - now < TIMER_REACH_MS) timer = setTimeout(wake, nextAt - Date.now());
  if (nextAt === Infinity) await browser.alarms.clear('due');
  else await browser.alarms.create('due', { when: nextAt });
}
