import { UNKNOWN_ACCOUNT } from '../../../core/model';
import { MAX_IMPORT_MB } from '../../../history/files/limits';
import type { OnProgress } from '../../../runtime/batches';
import { db } from '../../../runtime/database';
import { excerpts, readFeed } from '../model/feed';
import { MAX_FEED_MB } from '../model/limits';
import type { Feed, KeptEntry, Records } from '../model/model';
import { toProblem } from '../model/problem';
import { readRecords, recordsOfHistory } from '../model/records';
import { download } from './download';
import type { Origin, Setup } from './setup';
import { amend, atomically, load, type StoredSets, save } from './store';

async function recordsFrom(origin: Origin, { recordOptions }: Setup): Promise<Records> {
  if (origin.kind === 'history') {
    const posts = await db.posts.where('[platform+at]').between(['avito', -Infinity], ['avito', Infinity]).toArray();
    const isOwn = (account: string): boolean =>
      [account, origin.account].includes(UNKNOWN_ACCOUNT) || account === origin.account;
    return recordsOfHistory(posts.filter(({ account }) => isOwn(account)));
  }
  // Named as a table, a download must have a header or be JSON. A sign-in page would pass for a plain list of ids.
  const file =
    origin.kind === 'url'
      ? new File([await download(origin.url, MAX_IMPORT_MB)], 'records.csv')
      : new File([(await load('recordsFile')) ?? ''], origin.name);
  return readRecords(file, recordOptions);
}

/** The entries of the ads whose ids are wanted, as they stand in a feed. */
export async function entriesIn(feed: Feed & { file: Blob }, isWanted: (id: string) => boolean): Promise<KeptEntry[]> {
  const entries = new Map<string, KeptEntry>();
  const ads = feed.ads.filter(({ id }) => id && isWanted(id));
  for await (const [{ id }, xml] of excerpts(feed.file, ads)) {
    if (!entries.has(id)) entries.set(id, structuredClone({ id, xml, leftAt: Date.now() }));
  }
  return [...entries.values()];
}

/** Stores the result only if the user has not chosen another source meanwhile. */
function commit(name: 'records' | 'feed', setup: Setup, write: () => Promise<unknown>): Promise<void> {
  const stamp = (from: Setup = {}): string => JSON.stringify([from[name], name === 'records' && from.recordOptions]);
  return atomically(async () => {
    if (stamp(await load('setup')) === stamp(setup)) await write();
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

async function refreshFeed(origin: Origin, setup: Setup, onProgress?: OnProgress): Promise<StoredSets['feed']> {
  const file =
    origin.kind === 'url' ? await download(origin.url, MAX_FEED_MB) : ((await load('feedFile')) ?? new Blob());
  const feed = { ...(await readFeed(file, (done) => onProgress?.(done, file.size))), file };
  const present = new Set(feed.ads.map(({ id }) => id));
  const before = await load('feed');
  const departed = before ? await entriesIn(before, (id) => !present.has(id)) : [];
  await commit('feed', setup, async () => {
    const kept = await db.keptEntries.toCollection().primaryKeys();
    await db.keptEntries.bulkDelete(kept.filter((id) => present.has(id)));
    await db.keptEntries.bulkPut(departed);
    await save('feed', feed);
    await amend('status', { feed: { at: Date.now(), count: feed.ads.length } });
  });
  return feed;
}

/** Reads the records and the feed anew. Undefined where one fails: its status says why, and what was known stays. */
export async function refreshSources(onProgress?: OnProgress): Promise<StoredSets | undefined> {
  const setup = (await load('setup')) ?? {};
  let isWhole = true;
  const noting = (name: 'records' | 'feed') => async (error: unknown) => {
    isWhole = false;
    await commit(name, setup, () => amend('status', { [name]: { at: Date.now(), problem: toProblem(error) } }));
    return undefined;
  };
  const [records, feed] = await Promise.all([
    setup.records && refreshRecords(setup.records, setup).catch(noting('records')),
    setup.feed && refreshFeed(setup.feed, setup, onProgress).catch(noting('feed')),
  ]);
  return isWhole ? { records, feed } : undefined;
}
