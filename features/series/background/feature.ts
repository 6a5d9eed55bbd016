import { z } from 'zod';
import type { ReadProblem } from '../../../core/model';
import { signedInAccount } from '../../../history/lists/sync';
import { guardedPlatform } from '../../../history/platforms';
import { problemOf } from '../../../history/reader';
import type { SavedDraft } from '../../../platforms/drafts/source';
import { maskText } from '../../../publish/background/hooks';
import { handler } from '../../../runtime/messaging';
import { claimAlerts } from '../../../runtime/outbox';
import type { Feature } from '../../feature';
import { dayAt } from '../model/calendar';
import type { Environment } from '../model/environment';
import type { Outcome, Series } from '../model/model';
import { check, look } from '../model/perform';
import { excusedUntil } from './clashes';
import { seriesById } from './facts';
import { seriesJobs, withSeries } from './jobs';
import { reviewDraft } from './preflight';
import { isOfSeries, notePress } from './presses';
import { readDrafts } from './reading';

type Unreadable = { problem: ReadProblem };

const unreadable = (error: unknown): Unreadable => ({ problem: problemOf(error) });

async function accountOn(id: string): Promise<{ account: string } | Unreadable> {
  const platform = await guardedPlatform(id);
  return platform ? signedInAccount(platform).then((account) => ({ account }), unreadable) : { problem: 'permission' };
}

/** The page stores these titles with the queue. */
async function maskedDrafts(series: Series): Promise<{ drafts: SavedDraft[] }> {
  const drafts = await readDrafts(series);
  return { drafts: await Promise.all(drafts.map(async ({ id, title }) => ({ id, title: await maskText(title) }))) };
}

async function checkToday(env: Environment): Promise<Outcome | undefined> {
  const { series, progress } = await env.facts();
  const day = dayAt(series, Date.now() + progress.skew);
  return day && check(env, day).finally(env.close);
}

const id = z.string().max(2_000);
const ofSeries = z.object({ id });

const commands = {
  'series-account': handler(z.object({ platform: id }), ({ platform }) => accountOn(platform)),
  'series-drafts': handler(ofSeries, async ({ id }) => maskedDrafts(await seriesById(id)).catch(unreadable)),
  'series-look': handler(ofSeries, async ({ id }) => withSeries(await seriesById(id), look)),
  'series-check': handler(ofSeries, async ({ id }) => withSeries(await seriesById(id), checkToday)),
};

type Served = typeof commands;
declare module '../../../runtime/client' {
  interface Commands extends Served {}
}

export const feature: Feature = {
  listen: () => claimAlerts(isOfSeries),
  jobSources: [seriesJobs],
  commands,
  guardHooks: { excusedUntil, review: reviewDraft, afterPress: notePress },
};
