import type { Tasks } from '../../history/data/in-worker';
import type { Layout } from '../../history/files/table/choice';
import type { OnProgress } from '../../runtime/batches';
import { db } from '../../runtime/database';
import { conclude, concludeUnknown } from './background/comparison';
import { feedFor } from './background/setup';
import { entriesIn, recordsFile, refreshSources } from './background/sources';
import { atomically, loadSetup, replaceRun } from './background/store';
import { correctFeed } from './model/corrected-feed';
import { readFeed } from './model/feed';
import { itemsById, mayRestore } from './model/join';
import { type Problem, ProblemError, toProblem } from './model/problem';
import type { RecordField, RecordOptions } from './model/record-options';
import { layoutOfRecords } from './model/records';

/** Reads the records and the feed. An account takes minutes, so the background reads it and draws the conclusion. */
async function compareListings(_: undefined, onProgress: OnProgress): Promise<void> {
  const setup = JSON.stringify(await loadSetup());
  const sets = await refreshSources(onProgress);
  await atomically(async () => {
    const present = await loadSetup();
    if (JSON.stringify(present) !== setup) return;
    if (!sets) await concludeUnknown();
    else await (present.account ? replaceRun('start') : conclude(sets));
  });
}

const awaitingFeed = (): Promise<string[]> => db.recoveries.where({ state: 'awaiting-feed' }).primaryKeys();

/** Both sources are read anew first: an older feed would take down what was added since. */
async function writeCorrectedFeed(
  index: number,
  onProgress: OnProgress,
): Promise<{ file: Blob; restored: number; unchanged: number }> {
  const sets = await refreshSources(onProgress);
  const feed = sets?.feeds?.[index];
  if (!sets?.feeds || !feed) throw new ProblemError('unread');
  const urls = sets.feeds.map(({ url = '' }) => url);
  const items = itemsById(sets);
  const ids = (await awaitingFeed()).filter((id) => !items.get(id)?.ad && mayRestore(items.get(id), sets));
  const entries = (await db.keptEntries.bulkGet(ids)).flatMap((entry) =>
    entry && feedFor(entry, urls) === index ? entry : [],
  );
  if (entries.length === 0) throw new ProblemError('nothing-to-restore');
  const file = await correctFeed(feed.file, feed, entries);
  return { file, restored: entries.length, unchanged: feed.ads.length };
}

/** For ads that left the feed before it was first read here. An entry that is already kept is the newer. */
async function takeOlderFeed(file: Blob, onProgress: OnProgress): Promise<{ found: number }> {
  const ids = await awaitingFeed();
  const kept = await db.keptEntries.bulkGet(ids);
  const lacking = new Set(ids.filter((_, index) => !kept[index]));
  const feed = await readFeed(file, (done) => onProgress(done, file.size));
  const entries = await entriesIn({ ...feed, file }, (id) => lacking.has(id));
  await db.keptEntries.bulkPut(entries);
  return { found: entries.length };
}

async function fetchRecords(_: undefined): Promise<{ file: File }> {
  const { records } = await loadSetup();
  if (!records || records.kind === 'history') throw new ProblemError('unread');
  return { file: (await recordsFile(records)).file };
}

async function recordsLayout({
  file,
  options,
}: {
  file: File;
  options: RecordOptions;
}): Promise<{ layout?: Layout<RecordField> }> {
  return { layout: await layoutOfRecords(file, options) };
}

/** An error would lose its reason on the way out of the worker. */
function orProblem<Input, Result>(task: (input: Input, onProgress: OnProgress) => Promise<Result>) {
  return (input: Input, onProgress: OnProgress): Promise<Result | { problem: Problem }> =>
    task(input, onProgress).catch((error: unknown) => ({ problem: toProblem(error) }));
}

export const tasks = {
  compareListings,
  fetchRecords: orProblem(fetchRecords),
  recordsLayout: orProblem(recordsLayout),
  writeCorrectedFeed: orProblem(writeCorrectedFeed),
  takeOlderFeed: orProblem(takeOlderFeed),
} satisfies Tasks;

type Served = typeof tasks;
declare module '../../history/data/in-worker' {
  interface WorkerTasks extends Served {}
}
