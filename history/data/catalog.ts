/*
 * IndexedDB cannot search inside text, and reading a large history row by row takes seconds. So the dashboard works
 * on a catalog in memory: a snapshot stored as one value, plus the posts that the journal names as written since.
 * The snapshot's key is the last journal row that it includes. Both can always be rebuilt from `posts`.
 */

import { eachBatch } from '../../runtime/batches';
import { db } from '../../runtime/database';
import { MAX_CHANGED_KEYS, type PostKey } from '../../runtime/journal';
import { type Entry, newestFirst, toEntry } from '../files/entries';

/** A smaller history is read as quickly as its snapshot. */
const MIN_SNAPSHOT_POSTS = 1_000;
const MAX_UNSAVED_KEYS = 100;

interface Catalog {
  entries: Entry[];
  upTo: number;
  unsaved: number;
}

// Rows of values parse faster than objects, and take half the space.
const pack = ({ platform, id, account, state, source, at, key, bodies, forEveryAccount, isUndated }: Entry) =>
  [
    platform,
    id,
    account,
    state,
    source,
    at,
    key,
    bodies,
    Number(forEveryAccount ?? 0),
    Number(isUndated ?? 0),
  ] as const;

function unpack([platform, id, account, state, source, at, key, bodies, isForAll, undated]: ReturnType<
  typeof pack
>): Entry {
  const flags = { forEveryAccount: isForAll ? true : undefined, isUndated: undated ? true : undefined };
  return { platform, id, account, state, source, at, key, bodies, ...flags };
}

async function readAll(): Promise<Entry[]> {
  const entries: Entry[] = [];
  await eachBatch(db.posts, (posts) => entries.push(...posts.map(toEntry)));
  return entries.sort(newestFirst);
}

async function patched(entries: Entry[], keys: PostKey[]): Promise<Entry[]> {
  const ids = new Set(keys.map(([, id]) => id));
  const changed = new Map(keys.map((key) => [JSON.stringify(key), key]));
  const posts = await db.posts.bulkGet([...changed.values()]);
  return entries
    .filter(({ platform, id }) => !ids.has(id) || !changed.has(JSON.stringify([platform, id])))
    .concat(posts.flatMap((post) => (post ? toEntry(post) : [])))
    .sort(newestFirst);
}

function save({ entries, upTo }: Catalog): Promise<void> {
  return db.transaction('rw', db.catalog, db.journal, async () => {
    // Another page has saved this or a later state, or everything was deleted meanwhile.
    if (!(await db.journal.get(upTo))) return;
    await db.catalog.clear();
    await db.catalog.put(JSON.stringify(entries.map(pack)), upTo);
    await db.journal.where(':id').belowOrEqual(upTo).delete();
  });
}

async function catchUp(held?: Catalog): Promise<Catalog> {
  const { base, changes, upTo } = await db.transaction('r', db.catalog, db.journal, async () => {
    const [savedAt = -1] = await db.catalog.toCollection().primaryKeys();
    const snapshot = savedAt > (held?.upTo ?? -1) ? await db.catalog.get(savedAt) : undefined;
    const base = snapshot ? { entries: JSON.parse(snapshot).map(unpack), upTo: savedAt, unsaved: 0 } : held;
    const since = db.journal.where(':id').above(base?.upTo ?? 0);
    const [changes, numbers] = await Promise.all([since.toArray(), since.primaryKeys()]);
    return { base, changes, upTo: numbers.at(-1) ?? base?.upTo ?? 0 };
  });
  if (base && changes.length === 0) return base;

  const keys = changes.flatMap((change) => change.keys ?? []);
  const canPatch = base && keys.length <= MAX_CHANGED_KEYS && changes.every((change) => change.keys);
  const next = canPatch
    ? { entries: await patched(base.entries, keys), upTo, unsaved: base.unsaved + keys.length }
    : { entries: await readAll(), upTo, unsaved: Infinity };
  if (next.unsaved <= MAX_UNSAVED_KEYS || next.entries.length < MIN_SNAPSHOT_POSTS) return next;
  // On a full disk the history must still open, if more slowly.
  await save(next).catch(console.error);
  return { ...next, unsaved: 0 };
}

let latest: Promise<Catalog | undefined> = Promise.resolve(undefined);

/** Every post, newest first. It is the same array for as long as nothing has changed. */
export async function readCatalog(): Promise<Entry[]> {
  const next = latest.then(catchUp);
  latest = next.catch(() => undefined);
  return (await next).entries;
}
