import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';
import { toPost } from '../../../core/identity';
import type { Post } from '../../../core/model';
import { readCatalog } from '../../../history/data/catalog';
import { clearDatabase } from '../../../history/data/edits';
import { confirmedByDay, matcher, newestFirst, piecesIn, toEntry } from '../../../history/files/entries';
import { db } from '../../../runtime/database';
import { startEachTestEmpty } from './store';

startEachTestEmpty();

function post(at: number, changes: Partial<Post> = {}): Post {
  const row = { id: String(at), title: `Post ${at}`, url: '', state: 'live' as const };
  return { ...toPost(row, { platform: 'juejin', account: '1', source: 'platform', now: at }), ...changes };
}

const stored = async () => (await db.posts.toArray()).map(toEntry).sort(newestFirst);

test('the catalog follows every kind of write, in this page and from its snapshot in a new one', async () => {
  await db.posts.bulkPut(Array.from({ length: 1_200 }, (_, at) => post(at)));
  expect(await readCatalog()).toEqual(await stored());
  expect([await db.catalog.count(), await db.journal.count()]).toEqual([1, 0]);

  await db.posts.put(post(5_000));
  await db.posts.update(['juejin', '7'], { state: 'gone' });
  await db.posts.delete(['juejin', '8']);
  await db.transaction('rw', db.posts, () => db.posts.where('at').equals(9).modify({ at: 6_000 }));
  expect(await readCatalog()).toEqual(await stored());

  vi.resetModules();
  const newPage = await import('../../../history/data/catalog');
  expect(await newPage.readCatalog()).toEqual(await stored());

  await clearDatabase();
  expect([await readCatalog(), await newPage.readCatalog(), await db.catalog.count()]).toEqual([[], [], 0]);
});

test('a date filter includes both of its local days', () => {
  const times = ['2024-03-14T23:59', '2024-03-15T00:00', '2024-03-16T23:59', '2024-03-17T00:00'];
  const entries = times.map((time) => toEntry(post(Date.parse(time))));
  expect(entries.map(matcher({ from: '2024-03-15', to: '2024-03-16' }))).toEqual([false, true, true, false]);
});

test('a live post stands for its platform before a newer deleted one', () => {
  const keys = ['same'];
  const posts = [post(3, { keys, state: 'gone' }), post(2, { keys }), post(1, { keys, platform: 'ithelp' })];
  expect(piecesIn(posts.map(toEntry)).map((piece) => piece.map(({ id }) => id))).toEqual([['2', '1']]);
});

test('only what was read back as live, and has a date or a press, counts as confirmed', () => {
  const day = new Date(2024, 2, 15);
  const changes: Partial<Post>[] = [
    {},
    { source: 'import' },
    { source: 'person' },
    { state: 'in-review' },
    { publishedAt: undefined },
    { publishedAt: undefined, attemptId: 'a1' },
  ];
  const entries = changes.map((change) =>
    toEntry(post(day.getTime() + 1_000, { publishedAt: day.getTime(), ...change })),
  );
  expect(confirmedByDay(entries, [new Date(2024, 2, 14), day])).toEqual([0, 2]);
});
