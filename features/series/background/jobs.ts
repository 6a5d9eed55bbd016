import { withRoom } from '../../../publish/background/seats';
import { announceChange } from '../../../runtime/changes';
import { db } from '../../../runtime/database';
import type { Job } from '../../feature';
import type { Desk } from '../model/desk';
import type { Series } from '../model/model';
import { perform } from '../model/perform';
import { liveDays, nextStep } from '../model/planner';
import { deskFor } from './desk';
import { progressOf, readFacts, SeriesDeleted } from './facts';
import { closeTab } from './own-tab';

/** Keeps a database that cannot be written from causing a storm of reads. */
const PAUSE_AFTER_FAILURE_MS = 60_000;
/** How long the tab of a worker that died is left to finish its press. */
const ORPHAN_TAB_MS = 90_000;
/** A browser's alarm can stand still while the computer sleeps, so a step with a deadline is never trusted to a long one. */
const LONGEST_ALARM_MS = 300_000;

const working = new Map<string, Promise<unknown>>();
const failedAt = new Map<string, number>();

/** Waits its turn in the room, so that the start of a new run of the browser has been noted. */
const readSession = (): Promise<number> => withRoom(({ startedAt }) => startedAt);

/** A series does one thing at a time. */
export function atDesk<Result>(series: Series, work: (desk: Desk) => Promise<Result>): Promise<Result> {
  const turn = (working.get(series.id) ?? Promise.resolve())
    .catch(() => undefined)
    .then(async () => work(deskFor(series, await readSession())))
    .finally(() => {
      if (working.get(series.id) === turn) working.delete(series.id);
      announceChange();
    });
  working.set(series.id, turn);
  return turn;
}

/** Plans again at the desk, since whatever had it before may have changed what is due. */
async function doWhatIsDue(desk: Desk): Promise<void> {
  const step = nextStep(await desk.facts(), desk.clock());
  if (step && step.dueAt <= Date.now()) await perform(step, desk);
}

async function jobsOf(series: Series, now: number): Promise<Job[]> {
  if (working.has(series.id)) return [{ dueAt: Infinity, start: () => Promise.resolve() }];
  const job = (dueAt: number, work: (desk: Desk) => Promise<void>): Job => ({
    dueAt: Math.max(dueAt, Math.min(failedAt.get(series.id) ?? 0, now) + PAUSE_AFTER_FAILURE_MS),
    start: () =>
      atDesk(series, (desk) =>
        work(desk).catch((error: unknown) => {
          if (error instanceof SeriesDeleted) return;
          failedAt.set(series.id, Date.now());
          throw error;
        }),
      ),
  });
  const progress = await progressOf(series);
  const tidying = progress.tab ? [job(progress.tab.openedAt + ORPHAN_TAB_MS, () => closeTab(series))] : [];
  if (liveDays(series, progress, now).length === 0) return tidying;
  const step = nextStep(await readFacts(series), { now, session: await readSession() });
  return step ? [...tidying, job(Math.min(step.dueAt, now + LONGEST_ALARM_MS), doWhatIsDue)] : tidying;
}

export async function seriesJobs(now: number): Promise<Job[]> {
  const all = await db.series.toArray();
  return (await Promise.all(all.map((series) => jobsOf(series, now)))).flat();
}
