import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BACKED_UP, NOT_BACKED_UP } from '../../../history/data/backup-tables';
import { addPost, clearDatabase } from '../../../history/data/edits';
import { exportBackup } from '../../../history/data/exports';
import { restoreBackup } from '../../../history/data/restore';
import { changeSettings, db, readSettings } from '../../../runtime/database';
import { contents, quietly, startEachTestEmpty } from './store';

startEachTestEmpty();

const fixture = (name: string): string =>
  readFileSync(new URL(`../../fixtures/format-1/${name}`, import.meta.url), 'utf8');
const BACKUP = fixture('backup.json');
const { tables } = JSON.parse(BACKUP);
const restore = (text: BlobPart): Promise<number> => restoreBackup(new Blob([text]), quietly);

test('every table is either backed up or left out on purpose', () => {
  expect(db.tables.map(({ name }) => name).sort()).toEqual([...Object.keys(BACKED_UP), ...NOT_BACKED_UP].sort());
});

test('a backup of format 1 restores whole, and a second time changes nothing', async () => {
  expect(await restore(BACKUP)).toBe(23);
  const once = await contents();
  expect(once).toMatchObject(tables);
  expect(await restore(BACKUP)).toBe(0);
  expect(await contents()).toEqual(once);
});

test('a database of format 1 opens whole', async () => {
  const { version, stores } = JSON.parse(fixture('database.json'));
  await db.delete();
  const request = indexedDB.open(db.name, version);
  request.onupgradeneeded = () => {
    for (const { name, keyPath, autoIncrement, indexes, keys, rows } of stores) {
      const store = request.result.createObjectStore(name, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      for (const [at, row] of rows.entries()) store.add(row, keyPath ? undefined : keys[at]);
    }
  };
  await new Promise((resolve) => request.addEventListener('success', resolve));
  request.result.close();
  await db.open();
  expect(await contents()).toMatchObject(tables);
  for (const { name, rows } of stores) expect(await db.table(name).toArray(), name).toMatchObject(rows);
  expect(await db.posts.where('keys').equals('=1+1').count()).toBe(1);
});

test('a restore keeps newer posts, and the fields that a backup leaves out', async () => {
  await addPost('juejin', { title: 'Newer', url: '' });
  await changeSettings({ refreshTime: '23:00', refreshedAt: 5 });
  await restore(BACKUP);
  expect(await db.posts.count()).toBe(24);
  expect(await readSettings()).toMatchObject({ refreshTime: '07:30', refreshedAt: 5 });
  expect(await (await exportBackup(undefined, quietly)).text()).not.toContain('refreshedAt');
});

test('equal audit rows, and more than a batch of them, survive a round trip', async () => {
  await db.audit.bulkAdd(Array.from({ length: 2_001 }, () => ({ ...tables.audit[0] })));
  const backup = await exportBackup(undefined, quietly);
  await clearDatabase();
  await restore(backup);
  await restore(backup);
  expect(await db.audit.count()).toBe(2_001);
});

test.each([
  ['json', BACKUP.slice(0, -50)],
  ['not-backup', '[]'],
  ['newer-backup', BACKUP.replace('"format":1', '"format":2')],
  ['newer-backup', BACKUP.replace('"lists":', '"unheard":')],
  ['damaged-backup', BACKUP.replace('07:30', '25:00')],
])('a refusal (%s) changes nothing', async (reason, text) => {
  await expect(restore(text)).rejects.toMatchObject({ reason });
  expect(Object.values(await contents()).flat()).toEqual([]);
});

test('a failure at the last write changes nothing', async () => {
  const failAtTheEnd = (): never => {
    throw new Error('The disk is full.');
  };
  await expect(restoreBackup(new Blob([BACKUP]), failAtTheEnd)).rejects.toThrow('The disk is full.');
  expect(Object.values(await contents()).flat()).toEqual([]);
});
