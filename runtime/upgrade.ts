import type { IndexableType, Table, Transaction } from 'dexie';
import { mergedRecords } from '../core/merging';
import type { Post } from '../core/model';
import { withDistinctIds } from '../core/post-ids';
import { eachBatch } from './batches';
import type { PostKey } from './journal';
import { REPAIRED_TABLES, repaired } from './repairs';

/**
 * Format 1 took a post that was listed in two sessions for two posts: they now share an id, and the later sighting is
 * right. It also kept a scheduled post as one in review.
 */
export function postsOfFormat1(posts: Post[], now: number): Post[] {
  const seenAt = ({ listedAt, appearedAt }: Post): number => listedAt ?? appearedAt;
  const isScheduled = (post: Post): boolean =>
    post.state === 'in-review' && (post.publishedAt ?? 0) > Math.max(now, seenAt(post));
  return withDistinctIds(posts)
    .map(
      (post): Post =>
        isScheduled(post) ? { ...post, state: 'scheduled', checkAt: post.publishedAt, reviewSince: undefined } : post,
    )
    .sort((a, b) => seenAt(b) - seenAt(a));
}

/** Only what has changed is written. */
async function upgradePosts(table: Table<Post, PostKey>): Promise<void> {
  const stored = await table.toArray();
  const { posts } = mergedRecords(
    postsOfFormat1(
      stored.map((post) => repaired('posts', post)),
      Date.now(),
    ),
  );
  const [before, after] = [new Set(stored), new Set(posts)];
  await table.bulkDelete(stored.filter((post) => !after.has(post)).map(({ platform, id }): PostKey => [platform, id]));
  await table.bulkPut(posts.filter((post) => !before.has(post)));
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
  await (table.schema.primKey.keyPath ? table.bulkPut(rows) : table.bulkPut(rows, keys as number[]));
}

/** Format 1 kept the listings' setup as one value, which no backup could take a part of, and knew only one feed. */
async function upgradeListings(transaction: Transaction): Promise<void> {
  const values = transaction.table('listingValues');
  const [setup = {}, feed] = await values.bulkGet(['setup', 'feed']);
  const fields = Object.entries(setup).filter(([, value]) => value !== undefined);
  await transaction.table('listingSetup').bulkPut(fields.map(([name, value]) => ({ name, value })));
  if (feed) await values.put([{ ...feed, url: setup.feed?.url }], 'feeds');
  await values.bulkDelete(['setup', 'feed']);
}

/** Format 2 has no token in an address, no impossible date, and one record a post. */
export async function toFormat2(transaction: Transaction): Promise<void> {
  const names = REPAIRED_TABLES.filter((name) => transaction.storeNames.includes(name));
  for (const name of names) await (name === 'posts' ? upgradePosts : repairTable)(transaction.table(name));
  await upgradeListings(transaction);
  // Both hold the old ids. A change that names no keys has the catalog built again.
  await Promise.all([transaction.table('catalog').clear(), transaction.table('journal').clear()]);
  await transaction.table('journal').add({});
}
