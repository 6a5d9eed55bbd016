import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { addPost, clearDatabase } from '../../../history/data/edits';
import { exportBackup, exportHistory } from '../../../history/data/exports';
import { restoreBackup } from '../../../history/data/restore';
import { storeRows } from '../../../history/store';
import { juejin } from '../../../platforms/juejin';
import { db } from '../../../runtime/database';
import { flawedPost } from '../../fixtures/flawed-sample';
import { quietly, startEachTestEmpty } from './store';

startEachTestEmpty();

test.each([Number.NaN, Date.UTC(20_266, 0), Date.UTC(2206, 0), Date.UTC(202, 0)])(
  'a typed date of %d is refused',
  async (publishedAt) => {
    await expect(addPost('juejin', { title: 'Typed', url: '', publishedAt })).rejects.toMatchObject({
      reason: 'post-date',
    });
    expect(await db.posts.count()).toBe(0);
  },
);

test.each([Number.NaN, Infinity, 1.7e15, 1.7e18, -6.2e13])(
  'a platform’s date of %d costs neither the list nor a backup',
  async (publishedAt) => {
    const before = Date.now();
    const row = { id: '1', title: 'Listed', url: '', state: 'in-review' as const, publishedAt };
    const { posts } = await storeRows(juejin, 'alice', [row], 'list');
    expect(posts[0].at).toBeGreaterThanOrEqual(before);
    expect(posts[0].at).toBeLessThanOrEqual(Date.now());
    expect(await (await exportHistory(undefined, quietly)).text()).toContain('Listed');
    const backup = await exportBackup(undefined, quietly);
    await clearDatabase();
    expect(await restoreBackup(backup, quietly)).toBe(1);
  },
);

test('a row that a restore would refuse is not written, by any kind of write', async () => {
  const post = flawedPost('1', 'Sound');
  await db.posts.add(post);
  await expect(
    db.posts.bulkPut([flawedPost('2', 'Sound too'), flawedPost('3', 'Odd', { state: 'odd' })]),
  ).rejects.toThrow('posts, state');
  await expect(db.posts.update([post.platform, '1'], { listedAt: Number.NaN })).rejects.toThrow('listedAt');
  await expect(db.settings.upsert('settings', { refreshTime: '' })).rejects.toThrow('refreshTime');
  expect(await db.posts.toArray()).toEqual([post]);
});

test('no backup is saved of a row that was damaged where it lay', async () => {
  db.backendDB()
    .transaction('settings', 'readwrite')
    .objectStore('settings')
    .put({ id: 'settings', refreshTime: '25:00' });
  await expect(exportBackup(undefined, quietly)).rejects.toMatchObject({ reason: 'damaged-row' });
});
