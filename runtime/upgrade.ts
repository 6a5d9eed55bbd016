import type { IndexableType, Table, Transaction } from 'dexie';
import type { Post } from '../core/model';
import { withDistinctIds } from '../core/post-ids';
import { eachBatch } from './batches';
import { REPAIRED_TABLES, repaired } from './repairs';

/** Format 1 took a post that was listed in two sessions for two posts. They now share an id, and become one. */
export function mergedPosts(posts: Post[]): Post[] {
  const merged = new Map<string, Post>();
  for (const post of withDistinctIds(posts)) {
    const key = `${post.platform} ${post.id}`;
    const twin = merged.get(key);
    merged.set(key, twin ? mergedPost(twin, post) : post);
  }
  return [...merged.values()];
}

function mergedPost(a: Post, b: Post): Post {
  const [older, newer] = (a.listedAt ?? a.appearedAt) <= (b.listedAt ?? b.appearedAt) ? [a, b] : [b, a];
  return {
    ...newer,
    attemptId: newer.attemptId ?? older.attemptId,
    keys: [...new Set([...newer.keys, ...older.keys])],
    at: Math.min(a.at, b.at),
    appearedAt: Math.min(a.appearedAt, b.appearedAt),
  };
}

async function repairTable(table: Table<unknown, IndexableType>): Promise<void> {
  const keys: IndexableType[] = [];
  const rows: unknown[] = [];
  await eachBatch(table, (batch, batchKeys) => {
    for (const [index, key] of batchKeys.entries()) {
      const sound = repaired(table.name, batch[index]);
      if (sound === batch[index]) continue;
      keys.push(key);
      rows.push(sound);
    }
  });
  // An address can be part of a row's key.
  await table.bulkDelete(keys);
  if (table.name === 'posts') {
    const posts = rows as Post[];
    const twins = await table.bulkGet(posts.map(({ platform, id }) => [platform, id]));
    await table.bulkPut(mergedPosts([...(twins.filter(Boolean) as Post[]), ...posts]));
  } else await (table.schema.primKey.keyPath ? table.bulkPut(rows) : table.bulkPut(rows, keys as number[]));
}

/** Format 2 has no token in an address, and no impossible date. */
export async function toFormat2(transaction: Transaction): Promise<void> {
  const names = REPAIRED_TABLES.filter((name) => transaction.storeNames.includes(name));
  for (const name of names) await repairTable(transaction.table(name));
  // Both hold the old ids. A change that names no keys has the catalog built again.
  await Promise.all([transaction.table('catalog').clear(), transaction.table('journal').clear()]);
  await transaction.table('journal').add({});
}
