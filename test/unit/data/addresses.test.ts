import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { exportBackup } from '../../../history/data/exports';
import { restoreBackup } from '../../../history/data/restore';
import { storeRows } from '../../../history/store';
import { anySite } from '../../../platforms/any-site';
import { readLinkList } from '../../../platforms/support/link-list';
import { db } from '../../../runtime/database';
import { FORUM, TOKEN, tablesWithTokens } from '../../fixtures/flawed-sample';
import { quietly, startEachTestEmpty } from './store';

startEachTestEmpty();

const list = (...links: [query: string, title: string][]) => {
  const text = links.map(([query, title]) => `<h2><a href="/view.php?${query}">${title}</a></h2>`).join('');
  return storeRows(
    anySite(FORUM),
    '',
    readLinkList({ status: 200, url: `${FORUM}/mine`, headers: {}, text }).rows,
    'list',
  );
};

test('no writer can store a token in an address', async () => {
  for (const [name, rows] of Object.entries(tablesWithTokens())) await db.table(name).bulkPut(rows);
  await db.attempts.update('a1', { landingUrl: `${FORUM}/t/6#access_token=${TOKEN}` });
  expect(JSON.stringify(await Promise.all(db.tables.map((table) => table.toArray())))).not.toContain(TOKEN);
  expect(await db.attempts.get('a1')).toMatchObject({
    landingUrl: `${FORUM}/t/6`,
    post: { id: `${FORUM}/view.php?t=5` },
  });
});

test('a list’s row is the same post in the next session', async () => {
  await list([`t=5&sid=${TOKEN}`, 'Hello']);
  const { listedBefore } = await list(['t=5&sid=0123456789abcdef', 'Hello']);
  expect([...listedBefore]).toEqual([`${FORUM}/view.php?t=5`]);
  expect(await db.posts.count()).toBe(1);
});

test('posts whose addresses differ only in what is not stored stay apart', async () => {
  await list(['x=9aB3kQ7z', 'One'], ['x=7Zq2Lm4c', 'Two']);
  expect((await db.posts.toArray()).map(({ title }) => title)).toEqual(['One', 'Two']);
});

test('a private feed and a webhook keep working, and the feed enters no backup', async () => {
  const site = { format: 1 as const, title: [], publish: [] };
  const secret = { ...site, origin: FORUM, listUrl: `${FORUM}/feed?key=${TOKEN}` };
  const open = { ...site, origin: 'https://open.example', listUrl: 'https://open.example/issues?author=me' };
  const message = { kind: 'ping' as const, address: `https://hooks.example/?token=${TOKEN}` };
  await db.sites.bulkPut([secret, open]);
  await db.alerts.put({ key: 'k', raisedAt: 1, message });
  const backup = await exportBackup(undefined, quietly);
  expect(JSON.parse(await backup.text()).tables.sites).toEqual([{ ...site, origin: FORUM }, open]);
  await restoreBackup(backup, quietly);
  expect(await db.sites.toArray()).toEqual([secret, open]);
  expect(await db.alerts.get('k')).toMatchObject({ message });
});
