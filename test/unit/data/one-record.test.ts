import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { claimPost, toPost } from '../../../core/identity';
import { sketchOf } from '../../../core/sketch';
import { letTitleRepeat, matchesOf } from '../../../history/copies/gate';
import { markIntended, readGroups } from '../../../history/copies/groups';
import { readCatalog } from '../../../history/data/catalog';
import { addPost, clearDatabase, forgetPost } from '../../../history/data/edits';
import { exportBackup } from '../../../history/data/exports';
import { importTitles } from '../../../history/data/import-titles';
import { restoreBackup } from '../../../history/data/restore';
import { timelineOf } from '../../../history/data/search';
import { piecesIn } from '../../../history/files/entries';
import { auditPost, markGone, storeRows } from '../../../history/store';
import { platformById } from '../../../platforms/support/lookup';
import { db } from '../../../runtime/database';
import { article } from '../../fixtures/articles';
import { quietly, startEachTestEmpty } from './store';

startEachTestEmpty();

const DAY = 86_400_000;
const row = (id: number, title: string, more = {}) => ({
  id: String(id),
  title,
  url: `https://juejin.cn/post/${id}`,
  state: 'live',
  publishedAt: Date.now() - (100 - id) * DAY,
  ...more,
});
const list = (rows, account = 'alice', platform = 'juejin') => storeRows(platformById(platform), account, rows, 'list');
const gate = (title: string, text = '', account = 'alice', platform = 'juejin') =>
  matchesOf({ platform, account, title, body: '', sketch: sketchOf(text) });
const importText = (text: string) => importTitles({ file: new File([text], 'a.txt'), platform: 'juejin' }, quietly);
const groups = async () =>
  (await readGroups(await readCatalog(), Date.now())).map(
    ({ posts, keep, state }) => `${posts.map(({ id }) => id)} ${keep.id} ${state}`,
  );

function vouch(title: string) {
  const origin = { platform: 'juejin', account: 'alice', source: 'person', now: Date.now() - 60_000 };
  const post = toPost({ id: 'person:a1', title, url: '', state: 'live' }, origin);
  return db.posts.put(claimPost(post, { id: 'a1', title, body: '' }));
}

const WAYS = {
  imported: () => importText('hello  world'),
  added: () => addPost('juejin', { title: 'hello  world', url: '' }),
  vouched: () => vouch('hello  world'),
};
const ENDS = {
  forgotten: () => forgetPost({ platform: 'juejin', id: '100' }),
  deleted: async () => markGone(await db.posts.toArray()),
  rejected: () => list([row(100, 'Hello World', { state: 'rejected' })]),
};

test.each(Object.keys(WAYS).flatMap((way) => Object.keys(ENDS).map((end) => [way, end])))(
  'a title that was %s and then listed is one record, which blocks no more once %s',
  async (way, end) => {
    await WAYS[way]();
    await list([row(100, 'Hello World')]);
    expect(await db.posts.toArray()).toMatchObject([{ id: '100', source: 'platform' }]);
    expect((await gate('Hello world')).titled).toBeDefined();
    await ENDS[end]();
    expect((await gate('Hello world')).titled).toBeUndefined();
  },
);

test('a merged record keeps its timeline, and still blocks for every account', async () => {
  await WAYS.added();
  const { posts } = await list([row(1, 'Hello World')]);
  expect(await timelineOf(posts[0])).toMatchObject([{ action: 'post-added' }]);
  expect((await gate('Hello World', '', 'bob')).titled).toMatchObject({ id: '1' });
});

test('a title that the platform has cut joins its post, whichever came first', async () => {
  const titles = ['甲', '乙'].map((start) => `${start}${article(1, 100, 'zh')}`);
  await importText(titles[0]);
  await list(titles.map((title, at) => row(at + 1, title.slice(0, 80))));
  await importText(titles[1]);
  expect(await db.posts.toCollection().primaryKeys()).toEqual([
    ['juejin', '1'],
    ['juejin', '2'],
  ]);
});

test.each([
  ['page', 'list'],
  ['list', 'page'],
])('a post that an added site’s %s and %s name by two addresses is one record', async (...order) => {
  const urls = { page: 'https://forum.example/view?p=9', list: 'https://forum.example/t/hello' };
  for (const from of order) {
    const seen = { id: urls[from], url: urls[from], title: 'Hello', state: 'live' };
    await storeRows(platformById('site:https://forum.example'), '', [seen], from);
  }
  expect(await db.posts.toArray()).toMatchObject([{ id: urls.list, otherIds: [urls.page] }]);
});

test('a vouched post is not taken for an older one of its title', async () => {
  await vouch('Weekly');
  await list([row(1, 'Weekly')]);
  expect(await db.posts.count()).toBe(2);
});

test.each([
  ['added', () => addPost('juejin', { title: 'Mine', url: '' })],
  ['imported', () => importText('Mine')],
])('a title that only another account has is blocked once it is %s', async (_, add) => {
  await list([row(1, 'Mine')], 'bob');
  await list([row(2, 'Other')], 'alice');
  expect((await gate('Mine')).titled).toBeUndefined();
  expect(await add()).toBeTruthy();
  expect((await gate('Mine')).titled).toMatchObject({ id: '1' });
  expect(await add()).toBeFalsy();
  expect(await db.posts.count()).toBe(2);
});

test('back up, delete, read the list and restore: timelines and sketches are kept', async () => {
  const { posts } = await list([row(1, 'Hello', { html: article(1) })]);
  await db.posts.put(claimPost(posts[0], { id: 'a1', title: 'Hello', body: '' }));
  await auditPost({ ...posts[0], attemptId: 'a1' }, 'pressed', 6);
  await addPost('juejin', { title: 'Second', url: '' });
  const backup = await exportBackup(undefined, quietly);
  expect(await backup.text()).not.toContain(article(1).slice(0, 20));
  await clearDatabase();
  await list([row(1, 'Hello'), row(2, 'Second')]);
  expect(await restoreBackup(backup, quietly)).toBe(0);
  const timelines = await Promise.all((await db.posts.toArray()).map(timelineOf));
  expect(timelines).toMatchObject([[{ action: 'pressed' }], [{ action: 'post-added' }]]);
  expect((await gate('New title', article(1))).copied).toMatchObject({ post: { id: '1' }, share: 1 });
});

test('a body stops only within its account, and joins a retitled piece across platforms', async () => {
  await list([row(1, 'Hello', { html: `<p>${article(1)}</p>` }), row(2, 'Other', { html: article(2) })]);
  const copy = `${article(1).slice(100)} The end.`;
  expect((await gate('Hello!', copy)).copied?.post.id).toBe('1');
  expect((await gate('Hello!', copy, 'bob')).copied).toBeUndefined();
  expect((await gate('Hello!', copy, 'alice', 'zhihu')).copied).toBeUndefined();
  await list([row(3, 'A better title', { html: copy })], 'alice', 'zhihu');
  const pieces = piecesIn(await readCatalog()).map((piece) => piece.map(({ id }) => id));
  expect(pieces).toEqual([['3', '1'], ['2']]);
  expect(await groups()).toEqual([]);
});

test('among many posts in one template, the copy finds its own post and a new one none', async () => {
  const issue = (seed: number) => `${article(1_000, 1_500)} ${article(seed, 700)} ${article(1_001, 1_500)}`;
  await list(Array.from({ length: 40 }, (_, at) => row(at + 1, `Issue ${at + 1}`, { html: issue(at + 1) })));
  expect((await gate('Again', `${issue(37)} PS`)).copied?.post.id).toBe('37');
  expect((await gate('Issue 41', issue(41))).copied).toBeUndefined();
  expect(await groups()).toEqual([]);
});

test('two videos may have one description', async () => {
  await list([row(1, 'One', { html: article(1) }), row(2, 'Two', { html: article(1) })], 'alice', 'bilibili-video');
  expect((await gate('Three', article(1), 'alice', 'bilibili-video')).copied).toBeUndefined();
  expect(await groups()).toEqual([]);
});

test('groups are by title or body within an account, and follow deletions and the user’s word', async () => {
  const html = article(1);
  await list([row(1, 'A', { html }), row(2, 'A!', { html }), row(3, 'a!'), row(4, 'Weekly'), row(5, 'Weekly')]);
  await list([row(6, 'A', { html })], 'bob');
  expect(await groups()).toEqual(['4,5 4 open', '1,2,3 1 open']);
  await letTitleRepeat('juejin', 'weekly');
  await markIntended((await readGroups(await readCatalog(), Date.now()))[0], true);
  expect(await groups()).toEqual(['1,2,3 1 intended']);
  await list([row(7, 'A')]);
  expect(await groups()).toEqual(['1,2,3,7 1 open']);
  await markGone(await db.posts.bulkGet(['3', '2', '7'].map((id) => ['juejin', id])));
  expect(await groups()).toEqual(['1,2,3,7 1 settled']);
  expect(await db.troubles.count()).toBe(0);
});
