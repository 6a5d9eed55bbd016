import { sessionStart } from '../../../publish/background/tabs';
import { db } from '../../../runtime/database';
import { exclusively, type Job } from '../../../runtime/jobs';
import type { Environment } from '../model/environment';
import type { Series } from '../model/model';
import { perform } from '../model/perform';
import { liveDays, nextAction } from '../model/planner';
import { environmentFor } from './environment';
import { progressOf, readFacts, SeriesDeleted } from './facts';
import { closeTab } from './own-tab';
import { pressesNoted } from './presses';

/** How long the tab of a worker that died is left to finish its press. */
const ORPHAN_TAB_MS = 90_000;

/** A series does one thing at a time. */
const keyOf = ({ id }: Series): string => `series ${id}`;

async function environmentNow(series: Series): Promise<Environment> {
  return environmentFor(series, await sessionStart());
}

export function withSeries<Result>(series: Series, work: (env: Environment) => Promise<Result>): Promise<Result> {
  return exclusively(keyOf(series), async () => work(await environmentNow(series)));
}

/** Plans again once it is the series' turn, since the work before may have changed what is due. */
async function doWhatIsDue(env: Environment): Promise<void> {
  const action = nextAction(await env.facts(), env.clock());
  if (action && action.dueAt <= Date.now()) await perform(action, env);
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
  const action = nextAction(await readFacts(series), { now, session: await sessionStart() });
  if (!action) return tidying;
  return [...tidying, { ...job(action.dueAt, () => environmentNow(series).then(doWhatIsDue)), hasDeadline: true }];
}

export async function seriesJobs(now: number): Promise<Job[]> {
  await pressesNoted();
  const all = await db.series.toArray();
  return (await Promise.all(all.map((series) => jobsOf(series, now)))).flat();
}
