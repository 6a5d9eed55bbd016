// First, so that the database and the messages are in place before anything asks for them.
import './world';
import { readFileSync } from 'node:fs';
import { Dexie } from 'dexie';
import { describe, expect, test } from 'vitest';
import { toPost } from '../../../core/identity';
import { listingJobs } from '../../../features/listings/background/feature';
import {
  changeSetup,
  changeSource,
  load,
  loadLost,
  loadSetup,
  replaceRun,
} from '../../../features/listings/background/store';
import { readFeed } from '../../../features/listings/model/feed';
import { DAY, HOUR, MINUTE } from '../../../features/listings/model/limits';
import { clearDatabase } from '../../../history/data/edits';
import { exportBackup } from '../../../history/data/exports';
import { restoreBackup } from '../../../history/data/restore';
import { db } from '../../../runtime/database';
import { adXml, FEED_URL, feedXml, KEYS, RECORDS_URL, WEBHOOK_URL } from '../../simulators/avito-api';
import { html, json } from '../../simulators/http';
import { useWorld } from './world';

const world = useWorld();
const LIST = '/core/v1/items';
const onPage = (page: number, answer) => (request) =>
  request.url.pathname === LIST && request.url.searchParams.get('page') === String(page) ? answer() : undefined;

describe('where an item vanished', () => {
  async function openUntidyShop() {
    const ids = await world.open(12);
    const { seller, avito } = world;
    seller.keep([...ids, 'never', 'unsent', 'later', 'over', 'sold'], (id) =>
      ['sold', '000005'].includes(id) ? 'Продано' : 'Активно',
    );
    const dated = (id: string, tag: string) => adXml(id).replace('</Ad>', `${tag}</Ad>`);
    seller.feed = feedXml([
      ...[...ids.filter((id) => id !== '000003' && id !== '000004'), 'unsent', 'stray'].map((id) => adXml(id)),
      dated('later', '<DateBegin>2027-03-01</DateBegin>'),
      dated('over', '<DateEnd>01.12.2026</DateEnd>'),
    ]);
    avito.listing('000001').status = 'rejected';
    avito.listing('000002').status = 'blocked';
    avito.listing('000003').status = 'old';
    avito.add('sold', 'old');
    return avito.add(undefined).id;
  }

  test('with three sources', async () => {
    const byHand = await openUntidyShop();
    expect(await world.compare()).toEqual([
      '000002 blocked',
      '000001 rejected',
      '000003 left-feed',
      'never never-in-feed',
      'unsent not-in-account',
      '000004 live-not-in-feed',
      '000005 withdrawn',
      `${byHand} unknown-live`,
      'stray unknown-in-feed',
      'over ended',
      'later waiting',
    ]);
    expect((await load('report')).regions.slice(1)).toEqual([2, 1, 5, 1, 1, 1, 7]);
  });

  test.each([
    [
      'account',
      [
        '000003 never-in-feed',
        '000004 never-in-feed',
        'never never-in-feed',
        '000005 withdrawn',
        'stray unknown-in-feed',
        'over ended',
      ],
    ],
    [
      'records',
      [
        '000002 blocked',
        '000001 rejected',
        'unsent not-in-account',
        'stray not-in-account',
        '000004 live-not-in-feed',
        'later waiting',
      ],
    ],
    [
      'feed',
      [
        '000002 blocked',
        '000001 rejected',
        ...['000003', 'never', 'unsent', 'later', 'over'].map((id) => `${id} not-live`),
        '000005 withdrawn',
        '7000000014 unknown-live',
      ],
    ],
  ])('without the %s', async (name, expected) => {
    await openUntidyShop();
    await changeSource(name, { [name]: undefined });
    expect(await world.compare()).toEqual(expected);
  });

  test('with the history as the records', async () => {
    await world.open(2);
    world.avito.listing('000002').status = 'blocked';
    const origin = { platform: 'avito', account: '1', source: 'platform', now: 1 };
    await db.posts.bulkPut(
      world.avito.listings.map(({ id, title }) => toPost({ id: String(id), title, url: '', state: 'live' }, origin)),
    );
    await changeSource('records', { records: { kind: 'history', account: '' } });
    expect(await world.compare()).toEqual(['000002 blocked']);
  });

  test('ids that lost their zeros are named once each, and are never put back', async () => {
    const ids = await world.open(2);
    world.seller.keep(ids.map((id, index) => Number(id).toFixed(index)));
    world.seller.host(['000001']);
    world.avito.listing('000002').status = 'blocked';
    expect(await world.compare()).toEqual(['000002 blocked', '000001 respelt']);
    expect((await load('report')).differences[0].remedy).toBeUndefined();
  });

  test('repeated and missing ids are named with their line', async () => {
    await world.open(1);
    world.seller.feed = feedXml([adXml('000001'), adXml('000001'), adXml('')]);
    await world.compare();
    expect((await load('report')).differences).toMatchObject([
      { kind: 'ad-no-id', detail: '5' },
      { kind: 'ad-repeated', detail: '4' },
    ]);
  });

  test('says since when and why, past the first page of the report', async () => {
    const ids = await world.open(30);
    for (const id of ids) {
      world.avito.listing(id).status = 'rejected';
      world.avito.banned.set(id, `<b>Фото</b> ${id}`);
    }
    world.avito.listing('000030').finishTime = '2026-11-10T00:00:00Z';
    world.avito.startUpload();
    world.avito.finishUpload();
    const noticedAt = Date.now();
    await world.compare();
    await world.pass(DAY);
    world.avito.listing('000001').status = 'blocked';
    await world.compare();
    const [blocked, oldest] = (await load('report')).differences;
    expect(blocked).toMatchObject({ id: '000001', since: noticedAt });
    expect(oldest).toMatchObject({
      id: '000030',
      since: Date.UTC(2026, 10, 10),
      reason: 'Не опубликовано: Фото 000030',
    });
  });
});

describe('reading the account', () => {
  test('5,000 listings take two waits, and never a 429', async () => {
    await world.open(5_000);
    world.avito.listing('005000').status = 'blocked';
    const start = Date.now();
    expect(await world.compare()).toEqual(['005000 blocked']);
    const calls = world.avito.log.filter(({ path }) => path === LIST);
    expect(calls).toHaveLength(52);
    expect(calls.filter(({ at }, index) => at - calls[index - 25]?.at < MINUTE)).toEqual([]);
    expect(world.avito.log.filter(({ status }) => status === 429)).toEqual([]);
    expect(Date.now() - start).toBeLessThan(2.5 * MINUTE);
    expect(world.avito.count('/token')).toBe(1);
  }, 30_000);

  test('a new run keeps to the pace of the one that was stopped, and shows nothing meanwhile', async () => {
    await world.open(2_600);
    await world.start();
    await world.pass(0);
    expect(await load('run')).toMatchObject({ listed: 25 * 99, waitsFor: 'limit' });
    await replaceRun();
    await world.start();
    await world.pass(MINUTE - 1);
    expect(world.avito.count(LIST)).toBe(25);
    expect(await world.found()).toBeUndefined();
  }, 30_000);

  test('a listing that shifting pages skipped is found, not called missing', async () => {
    await world.open(150);
    world.avito.listings.unshift({ id: 1, title: 'Старое', status: 'removed' });
    world.avito.fault = onPage(2, () => void world.avito.listings.shift());
    expect(await world.compare()).toEqual([]);
    expect(world.avito.count('/autoload/v2/items/avito_ids')).toBe(1);
  });

  test.each([401, 403])('renews a token that lapses early with %i', async (status) => {
    await world.open(150);
    world.avito.lapsedTokenStatus = status;
    world.avito.fault = onPage(2, () => void (world.avito.count('/token') === 1 && world.avito.revokeTokens()));
    expect(await world.compare()).toEqual([]);
    expect(world.avito.count('/token')).toBe(2);
  });

  test('waits out a 429 that another program caused', async () => {
    await world.open(150);
    const until = Date.now() + MINUTE;
    world.avito.fault = onPage(2, () => (Date.now() < until ? json({}, 429) : undefined));
    expect(await world.compare()).toEqual([]);
    expect(world.avito.log.filter(({ status }) => status === 429)).toHaveLength(1);
  });

  test('an upload report that cannot be read costs only the reasons', async () => {
    await world.open(2);
    world.avito.listing('000001').status = 'rejected';
    world.avito.fault = ({ url }) => (url.pathname.includes('/v4/') ? json({}, 500) : undefined);
    expect(await world.compare()).toEqual(['000001 rejected']);
  });
});

const firstPage = () => json({ resources: world.avito.listings.slice(0, 99) });

test.each([
  ['a page that keeps failing', 'account', 'http', () => (world.avito.fault = onPage(2, () => json({}, 502)))],
  ['a dropped connection', 'account', 'network', () => (world.avito.fault = onPage(2, () => ({ drop: true })))],
  ['a page of another shape', 'account', 'shape', () => (world.avito.fault = onPage(2, () => html('<p>Ошибка')))],
  ['paging that is ignored', 'account', 'endless', () => (world.avito.fault = onPage(2, firstPage))],
  ['an employee’s keys', 'account', 'no-listings', () => (world.avito.isEmployee = true)],
  [
    'a wrong secret',
    'account',
    'credentials',
    () => changeSource('account', { account: { clientId: 'x' } }, { ...KEYS, secret: 'x' }),
  ],
  ['a feed cut short', 'feed', 'xml', () => (world.seller.feed = world.seller.feed.slice(0, 5_000))],
  ['a feed with no ads', 'feed', 'no-ads', () => world.seller.host([])],
  ['a sign-in page for a feed', 'feed', 'not-feed', () => (world.seller.feed = '<html></html>')],
  ['a sign-in page for records', 'records', 'no-header', () => (world.seller.records = '<html>\n<p>Вход\n</html>')],
  ['records that are not found', 'records', 'http', () => (world.seller.fault = () => html('', 404))],
  [
    'one page of the records',
    'records',
    'paged',
    () =>
      (world.seller.fault = ({ url }) =>
        url.href === RECORDS_URL && { status: 200, headers: { 'x-total-count': '900' }, body: world.seller.records }),
  ],
  ['records of another shop', 'records', 'no-overlap', () => world.seller.keep([...'abcdefghijkl'])],
])('%s makes the result unknown, and erases nothing', async (_, source, reason, spoil) => {
  await world.open(150);
  world.avito.listing('000150').status = 'blocked';
  await world.compare();
  const report = await load('report');
  await spoil();
  await world.compare();
  expect(await load('status')).toMatchObject({ last: { hasReport: false }, [source]: { problem: { reason } } });
  expect(await load('report')).toEqual(report);
  expect(await db.keptEntries.count()).toBe(0);
  await world.ask({ type: 'recover', ids: ['000150'] });
  expect(await db.recoveries.count()).toBe(0);
});

describe('every week', () => {
  test('compares addresses again, with a new token, and raises an alert', async () => {
    await world.open(3);
    await world.compare();
    world.avito.listing('000002').status = 'blocked';
    await world.pass(7 * DAY - HOUR);
    expect(await world.found()).toEqual([]);
    await world.pass(HOUR);
    expect(await world.found()).toEqual(['000002 blocked']);
    expect(await world.messages()).toMatchObject([{ level: 'error', heading: 'Avito listings are stuck offline' }]);
    expect(world.avito.log.filter(({ status }) => status === 403)).toEqual([]);
  });

  test('says so when it cannot, and tries the next day', async () => {
    await world.open(3);
    await world.compare();
    world.seller.fault = () => ({ drop: true });
    await world.pass(7 * DAY);
    expect(await world.messages()).toMatchObject([{ heading: 'The state of your Avito listings is unknown' }]);
    world.seller.fault = undefined;
    await world.pass(DAY);
    expect((await load('status')).last.hasReport).toBe(true);
  });

  test.each([
    [
      'a file',
      () => changeSource('feed', { feed: { kind: 'file', name: 'a.xml', chosenAt: 1 } }, new Blob([world.seller.feed])),
    ],
    ['the switch off', () => changeSetup({ weeklyOff: true })],
  ])('nothing is due with %s', async (_, change) => {
    await world.open(3);
    await change();
    expect(await world.compare()).toEqual([]);
    expect(await listingJobs(Date.now())).toEqual([]);
  });
});

test('a weekly comparison that is stopped, or switched off, does not go on', async () => {
  await world.open(3);
  await world.compare();
  const isRunning = async () => Boolean(await load('run'));
  await world.pass(8 * DAY, isRunning);
  await world.ask({ type: 'stop' });
  await world.pass(DAY - HOUR);
  expect(world.avito.count(LIST)).toBe(2);
  await world.pass(DAY, isRunning);
  expect(await isRunning()).toBe(true);
  await world.ask({ type: 'weekly', isOn: false });
  await world.pass(30 * DAY);
  expect(world.avito.count(LIST)).toBe(2);
});

test('nothing is sent to Avito without the browser’s consent, nor read over plain HTTP', async () => {
  await world.open(3);
  world.grants.contains.mockResolvedValue(false);
  await world.compare();
  expect([(await load('status')).account.problem.reason, world.avito.log]).toEqual(['no-access', []]);
  await changeSource('feed', { feed: { kind: 'url', url: 'http://seller.example/avito.xml' } });
  await world.compare();
  expect((await load('status')).feed.problem.reason).toBe('not-https');
});

describe('the figure', () => {
  test('counts a listing that came back by itself for 30 days, and not one that was sold', async () => {
    const ids = await world.open(4);
    for (const id of ids.slice(1)) world.avito.listing(id).status = 'blocked';
    await world.compare();
    world.avito.listing('000002').status = 'active';
    world.seller.keep(ids, (id) => (id === '000004' ? 'Продано' : 'Активно'));
    await world.compare();
    expect(await world.figure()).toBe('1 of 2');
    await world.pass(29 * DAY);
    expect(await world.figure()).toBe('1 of 2');
    await world.pass(2 * DAY);
    expect(await world.figure()).toBe('0 of 1');
  });

  test('does not count as restored what no account has shown', async () => {
    const ids = await world.open(2);
    await changeSource('account', { account: undefined });
    world.seller.host(['000001']);
    await world.compare();
    world.seller.host(ids);
    expect([await world.compare(), await world.figure()]).toEqual([[], '0 of 1']);
  });
});

describe('a backup', () => {
  const backUp = () => exportBackup(undefined, () => {});

  test('brings back the kept entries and the sources that are no secret, and names the rest', async () => {
    await world.open(2);
    await world.compare();
    world.seller.host(['000001']);
    await world.compare();
    await changeSetup({ webhook: WEBHOOK_URL, weeklyOff: true, recordOptions: { choice: { columns: { id: 'A' } } } });
    const { account, webhook, ...open } = await loadSetup();
    const backup = await backUp();
    expect(await backup.text()).toContain('<Id>000002</Id>');
    expect(await backup.text()).not.toMatch(new RegExp(`${KEYS.secret}|token-|${WEBHOOK_URL}`));
    await restoreBackup(backup, () => {});
    expect([await loadSetup(), await loadLost()]).toEqual([{ account, webhook, ...open }, []]);
    await clearDatabase();
    await restoreBackup(backup, () => {});
    expect([await loadSetup(), await loadLost()]).toEqual([open, ['account', 'webhook']]);
    await world.open(0);
    expect(await loadLost()).toEqual(['webhook']);
  });

  test.each([
    'https://me:word@seller.example/avito.xml',
    'https://seller.example/avito.xml?key=word',
    'https://seller.example/feeds/9f8a7b6c5d.xml',
    'https://seller.example/d/kQzXbTwPmr/export',
  ])('leaves out the feeds if one is %s', async (url) => {
    await changeSetup({ feed: { kind: 'url', url: FEED_URL, moreUrls: [url] } });
    expect(JSON.parse(await (await backUp()).text()).tables.listingSetup).toEqual([{ name: 'feed' }]);
  });
});

test('the setup and the last feed of format 1 are kept', async () => {
  const feed = { kind: 'url', url: FEED_URL };
  const setup = { feed, records: { kind: 'url', url: RECORDS_URL }, webhook: undefined, uploadsUnasked: true };
  const file = new Blob([feedXml([adXml('gone')])]);
  await db.delete();
  const { stores } = JSON.parse(readFileSync('test/fixtures/format-1/database.json', 'utf8'));
  const old = new Dexie(db.name);
  old
    .version(1)
    .stores(
      Object.fromEntries(
        stores.map(({ name, keyPath, autoIncrement }) => [
          name,
          autoIncrement ? '++' : Array.isArray(keyPath) ? `[${keyPath.join('+')}]` : (keyPath ?? ''),
        ]),
      ),
    );
  await old.table('listingValues').bulkPut([setup, { ...(await readFeed(file)), file }], ['setup', 'feed']);
  old.close();
  await db.open();
  expect(await loadSetup()).toEqual(setup);
  world.seller.keep(['gone', 'kept']);
  world.seller.host(['kept']);
  expect(await world.compare()).toEqual(['gone left-feed']);
});
