// Alice is signed in in the normal window, and Bob in a private one.
import { afterAll, beforeAll, beforeEach, expect, inject, test } from 'vitest';
import { guardUi, type Session, until, waitForState } from '../harness';
import { readRows, wipe } from '../harness/database';
import { openBrowser } from '../harness/served-browser';
import { Ithelp, Juejin } from '../simulators';
import { BODY } from './stage';

const sites = [new Ithelp(), new Juejin()];
const [ithelp] = sites;
let session: Session;
let close: () => Promise<void>;

beforeAll(async () => {
  ({ session, close } = await openBrowser(inject('browser'), sites, { allowPrivate: true }));
});
beforeEach(async () => {
  await session.closePages();
  for (const site of sites) await site.reset();
  await wipe(session);
});
afterAll(() => close?.());

async function openPrivately(site) {
  const normal = await session.newPage();
  await site.signIn(normal);
  await normal.close();
  site.switchAccount('bob');
  site.requests.length = 0;
  return session.newWindow({ incognito: true }, site.origin);
}

async function write(site, page, title: string, state: string, body = `${title}: ${BODY}`) {
  await site.open(page);
  await site.fill(page, { title, body });
  await site.prepare(page);
  await waitForState(page, state);
}

/** Every row of every table. */
async function onDisk() {
  const tables = await session.evaluate(
    () =>
      new Promise<string[]>((resolve) => {
        const request = indexedDB.open('publish-once');
        request.onsuccess = () => {
          resolve([...request.result.objectStoreNames]);
          request.result.close();
        };
      }),
  );
  expect(tables).toContain('attempts');
  return (await Promise.all(tables.map((table) => readRows(session, table)))).flat();
}

const inMemory = async () => JSON.stringify(await session.evaluate(() => chrome.storage.session.get(null)));

async function expectNoTrace(site, page) {
  expect(await onDisk()).toEqual([]);
  expect(await inMemory()).toMatch(/secret/i);
  await page.close();
  await expect.poll(inMemory).not.toMatch(/secret/i);
  expect(await onDisk()).toEqual([]);
  const cookies = site.requests.map(({ headers }) => headers.cookie ?? '').join();
  expect([cookies.includes('bob'), cookies.includes('alice')]).toEqual([true, false]);
}

test.for(sites)('on $id a private window is guarded, by its own cookies, and leaves nothing', async (site) => {
  await site.seed('An old secret', { account: 'bob' });
  const page = await openPrivately(site);
  await write(site, page, 'An old secret', 'duplicate');
  await site.scriptClick(page);
  await guardUi(page).waitForText('An old secret');

  await write(site, page, 'A new secret', 'ready');
  await site.scriptClick(page);
  await waitForState(page, 'confirmed');
  await session.killWorker();
  // Only the press knows this body.
  await write(site, page, 'Another title', 'duplicate', `A new secret: ${BODY}`);
  expect(site.publishRequests).toBe(1);
  await expectNoTrace(site, page);
});

test('a private post in doubt stays locked, and goes with its window', async () => {
  const page = await openPrivately(ithelp);
  await write(ithelp, page, 'A lost secret', 'ready');
  await ithelp.setFaults({ publish: '504-before-store' });
  await ithelp.scriptClick(page);
  await until(() => ithelp.publishRequests === 1 && page.url().endsWith('/publish'), 'the error page');
  await ithelp.open(page);
  // Before the title, since the lock may then cover the page.
  await ithelp.prepare(page);
  await ithelp.fill(page, { title: 'A lost secret', body: `A lost secret: ${BODY}` });
  await waitForState(page, 'submitted');
  await ithelp.scriptClick(page);
  await expect.poll(inMemory).toContain('"repeats":1');
  expect(ithelp.publishRequests).toBe(1);
  await expectNoTrace(ithelp, page);
});
