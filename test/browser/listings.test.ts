import { afterAll, beforeAll, beforeEach, expect, inject, onTestFinished, test } from 'vitest';
import { type Session, until } from '../harness';
import { putClockRight, shiftClock } from '../harness/clock';
import { command } from '../harness/commands';
import { borrowBrowser } from '../harness/shared-browser';
import {
  AvitoApiSimulator,
  adXml,
  FEED_URL,
  feedXml,
  KEYS,
  RECORDS_URL,
  SECOND_FEED_URL,
  Seller,
  stockShop,
  WEBHOOK_URL,
} from '../simulators/avito-api';
import { expectAccessible } from './accessible';
import type { Dashboard } from './dashboard-page';
import { impatient } from './impatient';

const LIST = '/core/v1/items';
const UPLOAD = '/autoload/v1/upload';
/** A minute's 25 pages are read one after another, each as a job of its own. */
const PAGES_MS = 50_000;
const WAIT_MS = 62_000;
let seller: Seller;
let avito: AvitoApiSimulator;
let session: Session;
let close: () => Promise<void>;
let ui: Dashboard;
/** How far Avito's clock has been put forward. */
let skippedMs = 0;

const accessible = () => expectAccessible(ui.page);

const openPage = async () => {
  ui = impatient(await session.openExtensionPage('options.html#listings'));
};

beforeAll(async () => {
  ({ session, close } = await borrowBrowser(inject('browser'), [
    { hosts: ['seller.example'], handle: (request) => seller.handle(request) },
    { hosts: ['api.avito.ru'], handle: (request) => avito.handle(request) },
  ]));
});

beforeEach(async () => {
  seller = new Seller();
  avito = new AvitoApiSimulator(seller, () => Date.now() + skippedMs);
  await session.closePages();
  ui = impatient(await session.openExtensionPage('options.html#data'));
  await ui.click('Delete everything');
  await ui.click('Yes, delete everything');
  await ui.sees('Everything was deleted.');
  for (const host of ['seller.example', 'api.avito.ru']) await session.acceptPrompt(`https://${host}/*`);
  await ui.open('listings');
});

afterAll(() => close?.());

async function useUrl(button: string, url: string) {
  await ui.click(button);
  await ui.fill('URL', url);
  await ui.click('Use this URL');
  // The card grows, and moves the buttons beside it.
  await ui.sees(new URL(url).host + new URL(url).pathname);
}

async function useFile(button: string, content: string, name: string) {
  await ui.click(button);
  await ui.fill('Choose a file…', content, name);
  await ui.sees(`${name}, chosen on`);
}

async function connect() {
  await ui.click('Connect the account');
  await ui.fill('Client id', KEYS.clientId);
  await ui.fill('Client secret', KEYS.secret);
  await accessible();
  await ui.click('Connect');
  await ui.sees(`Client id ${KEYS.clientId}`);
}

/** Presses "Check now" until the page says this. */
const checkUntil = (wanted: string) =>
  until(async () => {
    if ((await ui.text()).includes(wanted)) return true;
    await ui.click('Check now');
    return ui.sees(wanted, 1_000).then(() => true);
  }, wanted);

const figure = async () => /verified in the account\s+(\d+ of \d+)/.exec(await ui.text())?.[1];

/** Lets a wait for the rate limit go by at once, on Avito's clock and on the background's. */
async function skipWait() {
  await ui.sees('Keeping to Avito’s rate limit', PAGES_MS);
  skippedMs += WAIT_MS;
  await shiftClock(session, WAIT_MS);
  onTestFinished(() => putClockRight(session));
  await command(session, 'data-changed', undefined);
}

/** The same but for `leftMs`, in the stored pace: the browser's alarm goes by no clock that a test can set. */
async function shortenWait(leftMs: number) {
  await ui.sees('Keeping to Avito’s rate limit', PAGES_MS);
  skippedMs += WAIT_MS;
  await ui.run(async (left) => {
    const done = (request: IDBRequest) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('publish-once'));
    const values = database.transaction('listingValues', 'readwrite').objectStore('listingValues');
    values.put({ ...(await done(values.get('session'))), calls: {} }, 'session');
    await done(values.put({ ...(await done(values.get('run'))), resumeAt: Date.now() + left }, 'run'));
    database.close();
  }, leftMs);
  await command(session, 'data-changed', undefined);
}

// 52 pages at 25 a minute are two waits. The unit tests check their length.
test('2 stuck listings among 5,000 are located, and count as restored only once the account shows them', async () => {
  const ids = stockShop(seller, avito, 5_000);
  const stuck = [ids[41], ids.at(-2)];
  await useUrl('Add records', RECORDS_URL);
  await useUrl('Add the feed', FEED_URL);
  await ui.click('Compare now');
  await ui.sees('No differences');

  for (const id of stuck) avito.listing(id).status = 'blocked';
  seller.host(ids.filter((id) => !stuck.includes(id)));
  await connect();
  await ui.click('Compare now');
  await ui.sees('Listings so far: 2,475', PAGES_MS);
  await ui.sees('Keeping to Avito’s rate limit');
  await accessible();
  expect(await ui.rows()).toEqual([]);
  // With no page open and no worker, only the alarm can take the read up again.
  const alarmAt = () => session.evaluate(async () => (await chrome.alarms.getAll())[0]?.scheduledTime);
  const unskipped = await until(alarmAt, 'the alarm');
  await shortenWait(4_000);
  await until(async () => (await alarmAt()) !== unskipped, 'the earlier alarm');
  await session.closePages();
  await session.killWorker();
  await until(() => avito.count(LIST) > 30, 'the second minute', PAGES_MS);
  await session.killWorker();
  // Any event brings the worker back sooner than its alarm.
  await command(session, 'data-changed', undefined);
  await openPage();
  await skipWait();
  await ui.sees('0 of 2', PAGES_MS);
  expect(await ui.rows()).toEqual(
    stuck.map((id) =>
      [`Id ${id}`, 'Blocked', 'no longer in the feed', 'Put it back'].map((words) => expect.stringContaining(words)),
    ),
  );
  expect(avito.log.filter(({ status }) => status === 429)).toEqual([]);
  // The second death may have cut one call short.
  expect(avito.count(LIST)).toBeLessThanOrEqual(53);

  await ui.click('Put back 2 listings');
  await ui.save('Save the corrected feed');
  const corrected = await ui.savedText();
  expect(corrected).toBe(seller.feed.replace('</Ads>', `${stuck.map((id) => `  ${adXml(id)}\n`).join('')}</Ads>`));
  await accessible();
  seller.feed = corrected;
  await checkUntil('2 listings are ready for an upload');
  expect([await figure(), avito.count(UPLOAD)]).toEqual(['0 of 2', 0]);

  await ui.click('Request an upload');
  await ui.click('Yes, upload');
  await until(() => avito.uploads.length, 'the upload');
  avito.finishUpload();
  await checkUntil('Uploaded, not live yet');
  expect(await figure()).toBe('0 of 2');
  avito.showPublished();
  await checkUntil('2 of 2');
  expect(avito.count(UPLOAD)).toBe(1);
  expect(avito.listings.filter(({ status }) => status === 'active')).toHaveLength(ids.length);
}, 240_000);

test('a permanently blocked listing ends with a person after one try, across a restart', async () => {
  const ids = stockShop(seller, avito, 20);
  avito.listing('000007').status = 'blocked';
  avito.banned.set('000007', 'Товар запрещён к продаже');
  seller.host(ids.filter((id) => id !== '000007'));
  await useUrl('Add records', RECORDS_URL);
  await useUrl('Add the feed', FEED_URL);
  await connect();
  await ui.fill('Webhook URL', WEBHOOK_URL);
  await ui.click('Save the webhook');
  await ui.sees('are posted to seller.example');
  await ui.click('Request uploads without asking');
  await ui.click('Compare now');
  await ui.click('Put it back');
  await expect.poll(() => seller.hooks).toEqual([{ event: 'avito.include-in-feed', ids: ['000007'] }]);
  seller.host(ids);
  await checkUntil('Upload requested');
  await until(() => avito.uploads.length, 'the upload');

  for (const host of ['seller.example', 'api.avito.ru']) await session.grantOrigin(`https://${host}/*`);
  await session.restart();
  avito.finishUpload();
  await openPage();
  await checkUntil('Needs a person');
  await ui.click('Compare now');
  await ui.sees('Avito’s moderation blocked it.');
  expect(await ui.text()).not.toMatch(/Put it back|I fixed it|Request an upload|Check now/);
  expect([await figure(), avito.count(UPLOAD), seller.hooks.length]).toEqual(['0 of 1', 1, 1]);
  await accessible();

  await ui.open('attention');
  await ui.sees('“Диван 000007” did not come back on Avito');
  expect(await ui.text()).toMatch(
    /Original status: Blocked\s+Upload report: Не опубликовано: Товар запрещён к продаже/,
  );
  await accessible();
});

test('two files are compared, filtered and exported, and a broken one makes the result unknown', async () => {
  await useFile(
    'Add records',
    'Склад\nАртикул;Название;Статус\n007;=Диван;Резерв\n008;<b>Стол</b>;Активно\n',
    'склад.csv',
  );
  await useFile('Add the feed', feedXml([adXml('008'), adXml('009')]), 'feed.xml');
  await ui.click('Compare now');
  await ui.sees('Say what these statuses mean');
  await accessible();
  await ui.fill('Резерв', 'wanted');
  await ui.click('Compare now');
  await ui.sees('Showing 2 of 2');
  await ui.click('Only in your records: 1');
  await ui.sees('Showing 1 of 1');
  await accessible();
  await ui.save('Export CSV');
  const [, line, end] = (await ui.savedText()).split('\r\n');
  expect([line, end]).toEqual([expect.stringMatching(/^"'007",(?:"")?,"'=Диван","never-in-feed"/), '']);

  await useFile('Change the feed', feedXml([adXml('008'), adXml('009', 'Стол & стул')]), 'broken.xml');
  await ui.click('Compare now');
  await ui.sees('The XML is broken on line 4');
  await ui.sees('The state of your Avito listings is unknown');
  expect(await ui.text()).toMatch(/An earlier result[\s\S]*Showing 1 of 1/);
});

test('columns are chosen, a second feed is taken from the profile, and a recovery is cancelled', async () => {
  const ids = stockShop(seller, avito, 4);
  seller.records = `Шифр;Вещь;Есть\n${ids.map((id) => `${id};Диван;да\n`).join('')}`;
  seller.host(ids.slice(0, 2));
  seller.secondFeed = feedXml(ids.slice(2).map((id) => adXml(id)));
  avito.feedUrls = [FEED_URL, SECOND_FEED_URL];
  await useUrl('Add records', RECORDS_URL);
  await useUrl('Add the feed', FEED_URL);
  await connect();
  await ui.click('Compare now');
  await ui.sees('No column of ids was found');
  await ui.click('Choose the columns');
  await ui.fill('Feed id', 'Шифр');
  await ui.fill('For sale: yes or no', 'Есть');
  await accessible();
  await ui.click('Use these columns');
  await expect.poll(ui.text).not.toContain('No column of ids');
  await ui.click('Compare now');
  await ui.click('Use all the profile’s feeds');
  await ui.sees('seller.example/avito.xml, seller.example/tables.xml\n');
  await ui.click('Compare now');
  await ui.sees('4 ads, read on');
  await ui.sees('Where things stand');

  seller.secondFeed = feedXml([adXml('000003')]);
  await ui.click('Compare now');
  await ui.click('Put it back');
  await ui.sees('Save the corrected seller.example/tables.xml');
  await accessible();
  await ui.save('Export CSV');
  expect(await ui.savedText()).toContain('"Waiting for your feed"');
  await ui.click('Cancel this recovery');
  await ui.sees('You cancelled it.');

  await ui.open('data');
  await ui.save('Save a backup');
  const backup = await ui.savedText();
  await ui.click('Delete everything');
  await ui.click('Yes, delete everything');
  await ui.sees('Everything was deleted.');
  await ui.restore(backup);
  await ui.open('attention');
  await ui.sees('Missing: Avito account.');
  await ui.open('listings');
  await ui.sees('seller.example/avito.xml, seller.example/tables.xml');
});
