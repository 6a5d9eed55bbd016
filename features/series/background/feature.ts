import { z } from 'zod';
import type { ReadProblem } from '../../../core/model';
import { signedInAccount } from '../../../history/lists/sync';
import { guardedPlatform } from '../../../history/platforms';
import { problemOf } from '../../../history/reader';
import { duringPress } from '../../../publish/background/attempts';
import type { Feature } from '../../feature';
import { maskSecrets } from '../../secrets/model/scan';
import { dayAt } from '../model/calendar';
import type { Desk } from '../model/desk';
import type { Outcome, SavedDraft, Series } from '../model/model';
import { check, look } from '../model/perform';
import { seriesById } from './facts';
import { atDesk, seriesJobs } from './jobs';
import { notePress } from './membership';
import { readDrafts } from './reading';

const request = z.object({ type: z.enum(['account', 'drafts', 'look', 'check']), id: z.string().max(2_000) });

/** What each request resolves to. `account` is about a platform, and the others are about a series. */
export interface Answers {
  account: { account: string } | { problem: ReadProblem };
  drafts: { drafts: SavedDraft[] } | { problem: ReadProblem };
  look: ReadProblem | undefined;
  check: Outcome | undefined;
}

const unreadable = (error: unknown): { problem: ReadProblem } => ({ problem: problemOf(error) });

async function accountOn(id: string): Promise<Answers['account']> {
  const platform = await guardedPlatform(id);
  return platform ? signedInAccount(platform).then((account) => ({ account }), unreadable) : { problem: 'permission' };
}

/** The page stores these titles with the queue. */
async function maskedDrafts(series: Series): Promise<Answers['drafts']> {
  const drafts = await readDrafts(series);
  return { drafts: await Promise.all(drafts.map(async ({ id, title }) => ({ id, title: await maskSecrets(title) }))) };
}

async function checkToday(desk: Desk): Promise<Answers['check']> {
  const { series, progress } = await desk.facts();
  const day = dayAt(series, Date.now() + progress.skew);
  return day && check(desk, day).finally(desk.close);
}

export const series: Feature = {
  listen: () => duringPress(notePress),
  jobs: seriesJobs,
  async handle(raw) {
    const { type, id } = request.parse(raw);
    if (type === 'account') return accountOn(id);
    const found = await seriesById(id);
    if (type === 'drafts') return maskedDrafts(found).catch(unreadable);
    return atDesk<unknown>(found, type === 'look' ? look : checkToday);
  },
};
