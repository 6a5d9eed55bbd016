import { sessionStart } from '../../../publish/background/tabs';
import { db } from '../../../runtime/database';
import { exclusively, type Job } from '../../../runtime/jobs';
import type { Desk } from '../model/environment';
import type { Series } from '../model/model';
import { perform } from '../model/perform';
import { liveDays, nextStep } from '../model/planner';
import { deskFor } from './environment';
import { progressOf, readFacts, SeriesDeleted } from './facts';
import { closeTab } from './own-tab';
import { pressesNoted } from './presses';

/** How long the tab of a worker that died is left to finish its press. */
const ORPHAN_TAB_MS = 90_000;

/** A series does one thing at a time. */
const keyOf = ({ id }: Series): string => `series ${id}`;

async function deskOf(series: Series): Promise<Desk> {
  return deskFor(series, await sessionStart());
}

export function atDesk<Result>(series: Series, work: (desk: Desk) => Promise<Result>): Promise<Result> {
  return exclusively(keyOf(series), async () => work(await deskOf(series)));
}

/** Plans again at the desk, since whatever had it before may have changed what is due. */
async function doWhatIsDue(desk: Desk): Promise<void> {
  const step = nextStep(await desk.facts(), desk.clock());
  if (step && step.dueAt <= Date.now()) await perform(step, desk);
}

async function jobsOf(series: Series, now: number): Promise<Job[]> {
  const job = (dueAt: number, work: () => Promise<void>): Job => ({
    key: keyOf(series),
    dueAt,
    run: () =>
      work().catch((error: unknown) => {
        if (!(error instanceof SeriesDeleted)) throw error;
      }),
  });
  const progress = await progressOf(series);
  const tidying = progress.tab ? [job(progress.tab.openedAt + ORPHAN_TAB_MS, () => closeTab(series))] : [];
  if (liveDays(series, progress, now).length === 0) return tidying;
  const step = nextStep(await readFacts(series), { now, session: await sessionStart() });
  if (!step) return tidying;
  return [...tidying, { ...job(step.dueAt, () => deskOf(series).then(doWhatIsDue)), hasDeadline: true }];
}

export async function seriesJobs(now: number): Promise<Job[]> {
  await pressesNoted();
  const all = await db.series.toArray();
  return (await Promise.all(all.map((series) => jobsOf(series, now)))).flat();
}
