import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { matchesOf } from '../../../history/copies/gate';
import { addPost, clearDatabase } from '../../../history/data/edits';
import { importTitles } from '../../../history/data/import-titles';
import { recentImports, undoImport } from '../../../history/data/imports';
import { storeRows } from '../../../history/store';
import { juejin } from '../../../platforms/juejin';
import { BATCH } from '../../../runtime/batches';
import { db } from '../../../runtime/database';
import { quietly, startEachTestEmpty } from './store';

startEachTestEmpty();

const source = (text: string, name = 'a.txt') => ({ file: new File([text], name), platform: 'juejin' });
const list = (title: string, account = 'alice') =>
  storeRows(juejin, account, [{ id: '7', title, url: '', state: 'live' }], 'list');
const isBlocked = async (title: string, account: string): Promise<boolean> =>
  Boolean((await matchesOf({ platform: 'juejin', account, editorId: 'e', openedAt: 0, body: '', title })).titled);
const many = Array.from({ length: BATCH + 1 }, (_, at) => `Post ${at}`).join('\n');

async function imported(text: string, name?: string): Promise<() => Promise<void>> {
  const before = await db.imports.toCollection().primaryKeys();
  await importTitles(source(text, name), quietly);
  const [id] = await db.imports.where('id').noneOf(before).primaryKeys();
  return () => undoImport(id, quietly);
}

test('an undo takes back its own titles and no others', async () => {
  await imported('One');
  const undo = await imported('One\nTwo');
  await undo();
  expect((await db.posts.toArray()).map(({ title }) => title)).toEqual(['One']);
  expect(await recentImports(5)).toMatchObject([{ stored: 1, total: 1 }]);
});

test('a post that the list has shown since stays, for its own account alone', async () => {
  const undo = await imported('One');
  await list('One');
  expect(await isBlocked('One', 'bob')).toBe(true);
  await undo();
  expect([await isBlocked('One', 'alice'), await isBlocked('One', 'bob')]).toEqual([true, false]);
});

test('a listed post that took in an import is as it was before', async () => {
  const whole = 'A title that is long enough to be known by its beginning, and its end';
  await list(`${whole.slice(0, -13)}...`);
  const before = await db.posts.toArray();
  const undo = await imported(whole);
  expect(await db.posts.toArray()).toMatchObject([{ id: '7', forEveryAccount: true, otherTitles: [whole] }]);
  await undo();
  expect(await db.posts.toArray()).toEqual(before);
});

test('a title that the user has also added stays blocked for every account', async () => {
  const undo = await imported('title,account_id\nOne,alice', 'a.csv');
  await addPost('juejin', { title: 'One', url: '' });
  await undo();
  expect(await db.posts.toArray()).toMatchObject([{ source: 'person' }]);
  expect(await isBlocked('One', 'bob')).toBe(true);
});

test('two imports at once store a title once, and one that adds nothing leaves no record', async () => {
  expect(await Promise.all([1, 2].map(() => importTitles(source('One'), quietly)))).toEqual([1, 0]);
  expect([await db.posts.count(), await db.imports.count()]).toEqual([1, 1]);
});

test('an import that was cut short says how far it came', async () => {
  const close = (): never => {
    throw new Error('The tab was closed.');
  };
  await expect(importTitles(source(many), close)).rejects.toThrow('closed');
  expect(await recentImports(5)).toMatchObject([{ fileName: 'a.txt', stored: BATCH, total: BATCH + 1 }]);
});

test('deleting everything stops an import', async () => {
  await expect(importTitles(source(many), () => void clearDatabase())).rejects.toMatchObject({ reason: 'stopped' });
  expect(await db.posts.count()).toBe(0);
});
