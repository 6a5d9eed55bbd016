import { fingerprint } from '../../../core/fingerprint';
import { UNKNOWN_ACCOUNT } from '../../../core/model';
import { MAX_IMPORT_MB } from '../../../history/files/limits';
import type { OnProgress } from '../../../runtime/batches';
import { db } from '../../../runtime/database';
import { excerpts, readFeed } from '../model/feed';
import { MAX_FEED_MB } from '../model/limits';
import type { KeptEntry, Records } from '../model/model';
import { ProblemError, toProblem } from '../model/problem';
import { readRecords, recordsOfHistory } from '../model/records';
import { download } from './download';
import { type Origin, type Setup, shortAddress, urlsOf } from './setup';
import { amend, atomically, load, loadSetup, type StoredFeed, type StoredSets, save, toSets } from './store';

export async function recordsFile(
  origin: Exclude<Origin, { kind: 'history' }>,
): Promise<{ file: File; headers?: Headers }> {
  if (origin.kind === 'file') return { file: new File([(await load('recordsFile')) ?? ''], origin.name) };
  const { body, headers } = await download(origin.url, MAX_IMPORT_MB);
  // Named as a table, a download must have a header or be JSON. A sign-in page would pass for a plain list of ids.
  return { file: new File([body], 'records.csv'), headers };
}

async function recordsFrom(origin: Origin, { recordOptions }: Setup): Promise<Records> {
  if (origin.kind === 'history') {
    const posts = await db.posts.where('[platform+at]').between(['avito', -Infinity], ['avito', Infinity]).toArray();
    const isOwn = (account: string): boolean =>
      [account, origin.account].includes(UNKNOWN_ACCOUNT) || account === origin.account;
    return recordsOfHistory(posts.filter(({ account }) => isOwn(account)));
  }
  const { file, headers } = await recordsFile(origin);
  return readRecords(file, recordOptions, headers);
}

/** The entries of the ads whose ids are wanted, as they stand in a feed. */
export async function entriesIn(feed: StoredFeed, isWanted: (id: string) => boolean): Promise<KeptEntry[]> {
  const entries = new Map<string, KeptEntry>();
  const ads = feed.ads.filter(({ id }) => id && isWanted(id));
  const from = feed.url && fingerprint(feed.url);
  for await (const [{ id }, xml] of excerpts(feed.file, ads)) {
    if (!entries.has(id)) entries.set(id, structuredClone({ id, xml, leftAt: Date.now(), feed: from }));
  }
  return [...entries.values()];
}

/** Stores the result only if the user has not chosen another source meanwhile. */
function commit(name: 'records' | 'feed', setup: Setup, write: () => Promise<unknown>): Promise<void> {
  const stamp = (from: Setup): string => JSON.stringify([from[name], name === 'records' && from.recordOptions]);
  return atomically(async () => {
    if (stamp(await loadSetup()) === stamp(setup)) await write();
  });
}

async function refreshRecords(origin: Origin, setup: Setup): Promise<Records> {
  const records = await recordsFrom(origin, setup);
  await commit('records', setup, async () => {
    await save('records', records);
    await amend('status', { records: { at: Date.now(), count: records.items.length } });
  });
  return records;
}

/** One feed that cannot be read makes all of them unknown: its ads would look dropped. */
async function feedsFrom(origin: Origin, onProgress?: OnProgress): Promise<StoredFeed[]> {
  const read = async (file: Blob, url?: string): Promise<StoredFeed> => ({
    ...(await readFeed(file, (done) => onProgress?.(done, file.size))),
    file,
    url,
  });
  if (origin.kind !== 'url') return [await read((await load('feedFile')) ?? new Blob())];
  const feeds: StoredFeed[] = [];
  for (const url of urlsOf(origin)) {
    try {
      feeds.push(await read((await download(url, MAX_FEED_MB)).body, url));
    } catch (error) {
      if (error instanceof ProblemError && origin.moreUrls?.length) error.problem.feedName = shortAddress(url);
      throw error;
    }
  }
  return feeds;
}

async function refreshFeeds(origin: Origin, setup: Setup, onProgress?: OnProgress): Promise<StoredFeed[]> {
  const feeds = await feedsFrom(origin, onProgress);
  const ids = feeds.flatMap(({ ads }) => ads.map(({ id }) => id));
  const present = new Set(ids);
  const before = (await load('feeds')) ?? [];
  const departed = await Promise.all(before.map((feed) => entriesIn(feed, (id) => !present.has(id))));
  await commit('feed', setup, async () => {
    const kept = await db.keptEntries.toCollection().primaryKeys();
    await db.keptEntries.bulkDelete(kept.filter((id) => present.has(id)));
    await db.keptEntries.bulkPut(departed.flat());
    await save('feeds', feeds);
    await amend('status', { feed: { at: Date.now(), count: ids.length } });
  });
  return feeds;
}

/** Reads the records and the feed anew. Undefined where one fails: its status says why, and what was known stays. */
export async function refreshSources(onProgress?: OnProgress): Promise<StoredSets | undefined> {
  const setup = await loadSetup();
  let isWhole = true;
  const noting = (name: 'records' | 'feed') => async (error: unknown) => {
    isWhole = false;
    await commit(name, setup, () => amend('status', { [name]: { at: Date.now(), problem: toProblem(error) } }));
    return undefined;
  };
  const [records, feeds] = await Promise.all([
    setup.records && refreshRecords(setup.records, setup).catch(noting('records')),
    setup.feed && refreshFeeds(setup.feed, setup, onProgress).catch(noting('feed')),
  ]);
  return isWhole ? toSets(records, feeds) : undefined;
}
