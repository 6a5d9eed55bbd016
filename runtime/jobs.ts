/*
 * The one runner of all work that is done later. Nothing is queued in memory: after each change every source derives
 * its jobs from the database again, so a worker that dies loses none. Each source is asked and timed by itself, so
 * one that is slow or throws holds up no other.
 */
import browser from 'webextension-polyfill';
import { announceChange, coalesced, onChange } from './changes';

export interface Job {
  /** One run of a key at a time. A job that has run must stop being due. */
  key: string;
  dueAt: number;
  /** A browser's alarm can stand still while the computer sleeps, so such a job is never trusted to a long one. */
  hasDeadline?: boolean;
  run(): Promise<unknown>;
}

export type JobSource = (now: number) => Promise<Job[]>;

/** Chrome fires no alarm sooner than 30 seconds, and keeps a worker for 30 seconds after its last activity. */
const TIMER_REACH_MS = 29_000;
/** Running work is looked at this often, which keeps the worker up through a long download, or picks the work up. */
const WATCHDOG_MS = 20_000;
const DEADLINE_ALARM_MS = 300_000;
const EARLY_ALARM_MS = 2_000;
/** A job that threw is still due. Without a pause, a database that cannot be written would cause a storm of reads. */
const JOB_PAUSE_MS = 60_000;
/** A source only reads the database, so its pause starts short, and doubles up to a job's. */
const FIRST_SOURCE_PAUSE_MS = 1_000;

interface Pause {
  from: number;
  ms: number;
}

interface Schedule {
  source: JobSource;
  nextAt: number;
  timer?: ReturnType<typeof setTimeout>;
  pause?: Pause;
  /** The keys whose run ended while the source was being asked. What it says of them may be out of date. */
  ended: Set<string>;
}

const schedules: Schedule[] = [];
const running = new Map<string, Promise<unknown>>();
const pauses = new Map<string, Pause>();

/** A clock that was set back ends a pause. */
function endOf(pause: Pause | undefined, now: number): number {
  return pause && pause.from <= now ? pause.from + pause.ms : -Infinity;
}

/** Runs work now or, if its key is taken, straight after. Meanwhile no job of that key starts. */
export function exclusively<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
  const run: Promise<Result> = (async () => navigator.locks.request(`job ${key}`, work))().finally(() => {
    if (running.get(key) === run) running.delete(key);
    for (const { ended } of schedules) ended.add(key);
    announceChange();
  });
  running.set(key, run);
  return run;
}

/** Like `exclusively`, but a run of the key that is under way counts as this one. */
export async function runOrJoin(key: string, work: () => Promise<unknown>): Promise<void> {
  await (running.get(key) ?? exclusively(key, work));
}

function start({ key, run }: Job): void {
  pauses.delete(key);
  void exclusively(key, async () => {
    try {
      await run();
    } catch (error) {
      console.error(error);
      pauses.set(key, { from: Date.now(), ms: JOB_PAUSE_MS });
    }
  });
}

/** Starts the job if it is due, and says when to look at it again. */
function startIfDue(job: Job, { ended }: Schedule, now: number): number {
  const dueAt = Math.max(job.dueAt, endOf(pauses.get(job.key), now));
  const isTaken = running.has(job.key) || ended.has(job.key);
  if (!isTaken && dueAt > now) return job.hasDeadline ? Math.min(dueAt, now + DEADLINE_ALARM_MS) : dueAt;
  if (!isTaken) start(job);
  return now + WATCHDOG_MS;
}

async function startDueJobs(schedule: Schedule): Promise<number> {
  const pausedUntil = endOf(schedule.pause, Date.now());
  if (pausedUntil > Date.now()) return pausedUntil;
  try {
    schedule.ended.clear();
    const jobs = await schedule.source(Date.now());
    schedule.pause = undefined;
    const now = Date.now();
    return Math.min(...jobs.map((job) => startIfDue(job, schedule, now)));
  } catch (error) {
    console.error(error);
    const ms = schedule.pause ? Math.min(schedule.pause.ms * 2, JOB_PAUSE_MS) : FIRST_SOURCE_PAUSE_MS;
    schedule.pause = { from: Date.now(), ms };
    return Date.now() + ms;
  }
}

let alarmAt = 0;

/** The one alarm, for a worker that has gone to sleep. A source whose time has passed has yet to answer. */
const setAlarm = coalesced(async () => {
  const now = Date.now();
  const when = Math.min(...schedules.map(({ nextAt }) => (nextAt > now ? nextAt : now + WATCHDOG_MS)));
  // The browser writes each one to disk, and one that comes a little early does no harm.
  if (alarmAt > now && when >= alarmAt && (when === alarmAt || when - alarmAt < EARLY_ALARM_MS)) return;
  if (when === Infinity) await browser.alarms.clear('due');
  else await browser.alarms.create('due', { when });
  alarmAt = when;
}, 0);

/** Has the source asked after each change. With a delay, it lets more urgent work go first. */
export function addJobSource(source: JobSource, delayMs = 0): void {
  const schedule: Schedule = { source, nextAt: 0, ended: new Set() };
  schedules.push(schedule);
  onChange(async () => {
    schedule.nextAt = await startDueJobs(schedule);
    clearTimeout(schedule.timer);
    const waitMs = schedule.nextAt - Date.now();
    if (waitMs < TIMER_REACH_MS) schedule.timer = setTimeout(announceChange, waitMs);
    void setAlarm();
  }, delayMs);
}
