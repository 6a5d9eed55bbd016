// First, so that the database and the messages are in place before anything asks for them.
import './world';
import { describe, expect, test } from 'vitest';
import { handleRequest } from '../../../features/listings/background/requests';
import { changeSetup, changeSource, load } from '../../../features/listings/background/store';
import { DAY, HOUR, MINUTE } from '../../../features/listings/model/limits';
import { adviceText, stateLines } from '../../../features/listings/views/words';
import { tasks } from '../../../features/listings/worker';
import { clearDatabase } from '../../../history/data/edits';
import { exportBackup } from '../../../history/data/exports';
import { restoreBackup } from '../../../history/data/restore';
import { db } from '../../../runtime/database';
import { adXml, FEED_URL, feedXml, SECOND_FEED_URL, WEBHOOK_URL } from '../../simulators/avito-api';
import { json } from '../../simulators/http';
import { useWorld } from './world';

const world = useWorld();
const STUCK = ['000002', '000004'];
const UPLOAD = '/autoload/v1/upload';
const quietly = () => {};
const states = async () => (await db.recoveries.toArray()).map(({ state }) => state);
const uploads = () => world.avito.count(UPLOAD);
const upload = (takesDown = 0) => world.ask({ type: 'upload', takesDown });
const corrected = (feed = 0) => tasks.writeCorrectedFeed(feed, quietly);
const askedFor = async () =>
  (await db.alerts.toArray()).flatMap(({ message, isCancelled }) =>
    message.json && !isCancelled ? message.json.ids : [],
  );
const sell = (ids: string[], sold: string) => world.seller.keep(ids, (id) => (id === sold ? 'Продано' : 'Активно'));

/** Two listings are blocked, and fall out of the feed. */
async function loseTwo() {
  const ids = await world.open(5);
  world.avito.startUpload();
  world.avito.finishUpload();
  await world.compare();
  for (const id of STUCK) world.avito.listing(id).status = 'blocked';
  world.seller.host(ids.filter((id) => !STUCK.includes(id)));
  await world.compare();
  return ids;
}

async function readyTwo() {
  const ids = await loseTwo();
  await world.ask({ type: 'recover', ids: STUCK });
  world.seller.feed = await (await corrected()).file.text();
  await world.pass(5 * MINUTE);
  expect(await states()).toEqual(['ready', 'ready']);
  return ids;
}

test('only the account turns 0 of 2 into 2 of 2', async () => {
  await readyTwo();
  await world.pass(DAY);
  expect(uploads()).toBe(0);
  await upload();
  // The current report is still the earlier upload's, in which both were a success.
  await world.pass(10 * MINUTE);
  expect([await states(), await world.figure()]).toEqual([['uploading', 'uploading'], '0 of 2']);
  world.avito.finishUpload();
  await world.pass(HOUR);
  expect([await states(), await world.figure()]).toEqual([['verifying', 'verifying'], '0 of 2']);
  world.avito.showPublished();
  await world.pass(HOUR);
  expect([await world.figure(), await world.found(), uploads()]).toEqual(['2 of 2', [], 1]);
  expect(world.avito.listings.map(({ status }) => status)).toEqual(Array(5).fill('active'));
  expect([await world.compare(), await world.figure()]).toEqual([[], '2 of 2']);
});

test('a permanently blocked one goes to a person after one try, even with the opt-in and from a backup', async () => {
  await changeSetup({ uploadsUnasked: true });
  world.avito.banned.set('000004', 'Запрещённый товар');
  const ids = await loseTwo();
  await world.ask({ type: 'recover', ids: STUCK });
  await world.pass(HOUR);
  expect(uploads()).toBe(0);
  world.seller.host(ids);
  await world.pass(HOUR);
  world.avito.finishUpload();
  world.avito.showPublished();
  await world.pass(HOUR);
  expect(await db.recoveries.get('000004')).toMatchObject({
    state: 'with-person',
    original: { status: 'blocked' },
    reason: 'Не опубликовано: Запрещённый товар',
  });
  expect(await world.figure()).toBe('1 of 2');
  expect(await world.messages()).toContainEqual(
    expect.objectContaining({ level: 'error', text: expect.stringContaining('Запрещённый') }),
  );

  const backup = await exportBackup(undefined, quietly);
  await clearDatabase();
  await restoreBackup(backup, quietly);
  await world.open(0);
  world.seller.keep(ids);
  world.seller.host(ids);
  expect(await world.compare()).toEqual(['000004 blocked']);
  await world.ask({ type: 'recover', ids: STUCK });
  await upload();
  await world.pass(20 * DAY);
  expect([await states(), uploads()]).toEqual([['restored', 'with-person'], 1]);
});

test('a rejected listing in the feed is fixed and then checked, with no requeue', async () => {
  await world.open(2);
  await changeSetup({ uploadsUnasked: true });
  world.avito.listing('000001').status = 'rejected';
  await world.compare();
  await world.ask({ type: 'recover', ids: ['000001'] });
  await world.pass(DAY);
  expect([await states(), await world.figure()]).toEqual([['fixed'], '0 of 1']);
  world.avito.listing('000001').status = 'active';
  await world.pass(4 * HOUR);
  expect([await world.figure(), uploads()]).toEqual(['1 of 1', 0]);
});

test('one that is blocked again stops counting as restored', async () => {
  await readyTwo();
  await upload();
  world.avito.finishUpload();
  world.avito.showPublished();
  await world.pass(HOUR);
  world.avito.listing('000002').status = 'blocked';
  await world.compare();
  expect([await states(), await world.figure()]).toEqual([['with-person', 'restored'], '1 of 2']);
});

test('the webhook is asked once for the ids', async () => {
  await loseTwo();
  await changeSetup({ webhook: WEBHOOK_URL });
  await world.ask({ type: 'recover', ids: [...STUCK, '000001'] });
  await world.pass(MINUTE);
  await world.ask({ type: 'recover', ids: STUCK });
  expect((await world.messages()).filter(({ kind }) => kind === 'webhook')).toEqual([
    { kind: 'webhook', address: WEBHOOK_URL, json: { event: 'avito.include-in-feed', ids: STUCK } },
  ]);
});

test('the corrected feed is today’s feed, without what has been sold since', async () => {
  const ids = await loseTwo();
  await world.ask({ type: 'recover', ids: STUCK });
  world.seller.keep(ids, (id) => (id === '000002' ? 'Продано' : 'Активно'));
  world.seller.host(['000001', 'new']);
  const text = await (await corrected()).file.text();
  expect([...text.matchAll(/<Id>(.*?)</g)].map(([, id]) => id)).toEqual(['000001', 'new', '000004']);
  world.seller.records = '';
  expect(await corrected()).toMatchObject({ problem: { reason: 'unread' } });
});

test('an older feed gives the entries of ads that left before the first comparison', async () => {
  await world.open(2);
  const older = new Blob([world.seller.feed]);
  world.seller.host(['000001']);
  world.avito.listing('000002').status = 'blocked';
  await world.compare();
  await world.ask({ type: 'recover', ids: ['000002'] });
  expect(await corrected()).toMatchObject({ problem: { reason: 'nothing-to-restore' } });
  await tasks.takeOlderFeed(older, quietly);
  expect(await corrected()).toMatchObject({ restored: 1, unchanged: 1 });
});

test.each([
  ['takes-down', () => world.seller.host(STUCK)],
  ['withdrawn-in-feed', (ids) => world.seller.keep(ids, (id) => (id === '000002' ? 'Снято' : 'Активно'))],
  ['other-feed', () => (world.avito.feedUrls = [`${FEED_URL}?old`])],
  ['unread', () => (world.seller.feed = '<Ads>')],
  [
    'not-hosted',
    () => changeSource('feed', { feed: { kind: 'file', name: 'a.xml', chosenAt: 1 } }, new Blob([world.seller.feed])),
  ],
  ['rate-limit', () => (world.avito.fault = ({ url }) => (url.pathname === UPLOAD ? json({}, 429) : undefined))],
])('no upload starts, and no requeue is spent, on %s', async (reason, spoil) => {
  await spoil(await readyTwo());
  await upload();
  await world.pass(DAY);
  expect((await load('upload')).problem.reason).toBe(reason);
  expect(world.avito.uploads).toHaveLength(1);
  expect(uploads()).toBe(reason === 'rate-limit' ? 1 : 0);
  expect((await db.recoveries.get('000004')).requeuedAt).toBeUndefined();
});

test('the user can accept that an upload takes listings down', async () => {
  await readyTwo();
  world.seller.host(STUCK);
  await upload(2);
  expect(uploads()).toBe(0);
  await upload(3);
  expect(uploads()).toBe(1);
});

test('nothing is uploaded for listings that are already live', async () => {
  await readyTwo();
  for (const id of STUCK) world.avito.listing(id).status = 'active';
  await upload();
  expect([await world.figure(), uploads()]).toEqual(['2 of 2', 0]);
});

test('a second upload waits for the hour', async () => {
  const ids = await loseTwo();
  world.seller.host(ids);
  for (const id of STUCK) {
    await world.ask({ type: 'recover', ids: [id] });
    await upload();
  }
  await world.pass(59 * MINUTE);
  expect(uploads()).toBe(1);
  await world.pass(5 * MINUTE);
  expect(world.avito.log.filter(({ path }) => path === UPLOAD).map(({ status }) => status)).toEqual([200, 200]);
});

test.each([[{ drop: true }], [json({}, 504)]])('an upload with no clear answer is never sent again', async (reply) => {
  await readyTwo();
  world.avito.fault = ({ url }) => (url.pathname === UPLOAD ? reply : undefined);
  await upload();
  await upload();
  await world.pass(2 * DAY);
  expect([await states(), uploads()]).toEqual([['with-person', 'with-person'], 1]);
});

test('an upload that fails as a whole gives its own reason, not the earlier report’s', async () => {
  await readyTwo();
  await upload();
  world.avito.failUpload('Файл недоступен');
  await world.pass(MINUTE);
  expect(await db.recoveries.get('000002')).toMatchObject({ cause: 'upload-failed', reason: 'Файл недоступен' });
});

test('a feed that never gets the ids ends with a person, after few downloads', async () => {
  await loseTwo();
  await changeSetup({ weeklyOff: true });
  let downloads = 0;
  world.seller.fault = ({ url }) => void (url.href === FEED_URL && downloads++);
  await world.ask({ type: 'recover', ids: STUCK });
  await world.pass(30 * DAY);
  expect([await states(), uploads()]).toEqual([['with-person', 'with-person'], 0]);
  expect(downloads).toBeLessThan(80);
});

test.each([
  ['before', true],
  ['after', false],
])('an item that is sold %s “Put it back” leaves the stuck list and the webhook', async (_, isSoldFirst) => {
  const ids = await loseTwo();
  await changeSetup({ webhook: WEBHOOK_URL });
  if (isSoldFirst) sell(ids, '000002');
  await world.ask({ type: 'recover', ids: STUCK });
  expect(await askedFor()).toEqual(isSoldFirst ? ['000004'] : STUCK);
  sell(ids, '000002');
  await world.pass(HOUR);
  await world.ask({ type: 'recover', ids: STUCK });
  expect([await world.found(), await states()]).toEqual([['000004 blocked'], ['withdrawn', 'awaiting-feed']]);
  expect([await askedFor(), await world.figure(), (await load('stuck')).count]).toEqual([['000004'], '0 of 1', 1]);
});

test('switching on uploads without asking uploads once for those that wait', async () => {
  await readyTwo();
  await world.ask({ type: 'uploads-unasked', isOn: true });
  await world.ask({ type: 'uploads-unasked', isOn: true });
  await world.pass(2 * HOUR);
  expect([await states(), uploads()]).toEqual([['uploading', 'uploading'], 1]);
});

test.each([
  [[{ type: 'uploads-unasked', isOn: false }]],
  [[{ type: 'cancel-upload' }]],
  [STUCK.map((id) => ({ type: 'cancel-recovery', id }))],
])('an upload that is being prepared is stopped by %j', async (requests) => {
  await readyTwo();
  const { handle } = world.avito;
  world.avito.handle = async (request) => {
    if (request.url.pathname === '/autoload/v4/uploads') for (const each of requests) await handleRequest(each);
    return handle.call(world.avito, request);
  };
  await world.ask({ type: 'uploads-unasked', isOn: true });
  await world.pass(DAY);
  expect([world.avito.count('/autoload/v4/uploads'), uploads(), (await load('upload')).dueAt]).toEqual([
    1,
    0,
    undefined,
  ]);
});

test('a listing that is live and has left the feed is put back, with no upload and no credit', async () => {
  const ids = await world.open(3);
  await changeSetup({ uploadsUnasked: true });
  await world.compare();
  world.seller.host(ids.slice(1));
  expect(await world.compare()).toEqual(['000001 live-not-in-feed']);
  await world.ask({ type: 'recover', ids: ['000001'] });
  await world.pass(HOUR);
  await world.compare();
  expect(await states()).toEqual(['awaiting-feed']);
  world.seller.feed = await (await corrected()).file.text();
  await world.pass(3 * HOUR);
  expect([await states(), await world.found(), await world.figure(), uploads()]).toEqual([
    ['restored'],
    [],
    '0 of 0',
    0,
  ]);
});

test('a feed or an account that cannot be read is unknown to a recovery', async () => {
  const ids = await loseTwo();
  const said = async () => stateLines(await db.recoveries.get('000002')).join();
  await world.ask({ type: 'recover', ids: STUCK });
  expect(await said()).toBe('Its id is not in the hosted feed yet.');
  world.seller.fault = () => json({}, 503);
  await world.pass(HOUR);
  expect(await said()).toContain('in the hosted feed is unknown');
  world.seller.fault = undefined;
  world.seller.host(ids);
  await world.pass(HOUR);
  expect(await said()).toContain('It needs an upload');
  world.avito.fault = () => json({}, 503);
  await world.pass(3 * HOUR);
  expect(await said()).toContain('Whether it is live is unknown');
});

test('a recovery can be cancelled and started again until its upload, and the advice follows it', async () => {
  const ids = await loseTwo();
  const advice = async (isCurrent = true) =>
    adviceText((await load('report')).differences[0], await db.recoveries.get('000002'), isCurrent);
  await changeSetup({ webhook: WEBHOOK_URL });
  await world.ask({ type: 'recover', ids: STUCK });
  expect(await advice()).toBe('Waiting for your feed');
  await world.ask({ type: 'cancel-recovery', id: '000002' });
  expect([await states(), await askedFor()]).toEqual([['cancelled', 'awaiting-feed'], ['000004']]);
  expect([await advice(), await advice(false)]).toEqual([expect.stringContaining('put it in'), 'Compare again first.']);
  await world.ask({ type: 'webhook' });
  expect(await askedFor()).toEqual([]);
  world.seller.host(ids);
  await world.ask({ type: 'recover', ids: STUCK });
  await world.pass(HOUR);
  await upload();
  await world.ask({ type: 'cancel-recovery', id: '000002' });
  expect(await states()).toEqual(['uploading', 'uploading']);
});

test.each([null, undefined])(
  'an upload whose status is %s stops no requeue, and ends with its report',
  async (status) => {
    await readyTwo();
    world.avito.uploads[0].status = status;
    await upload();
    world.avito.finishUpload();
    world.avito.uploads[0].status = status;
    await world.pass(HOUR);
    expect([await states(), uploads()]).toEqual([['verifying', 'verifying'], 1]);
  },
);

describe('a profile with two feeds', () => {
  const useBoth = () => changeSource('feed', { feed: { kind: 'url', url: FEED_URL, moreUrls: [SECOND_FEED_URL] } });
  const hostSecond = (ids: string[]) => (world.seller.secondFeed = feedXml(ids.map((id) => adXml(id))));
  async function openTwo() {
    const ids = await world.open(4);
    world.avito.feedUrls = [FEED_URL, SECOND_FEED_URL];
    world.seller.host(ids.slice(0, 2));
    hostSecond(ids.slice(2));
  }

  test('with one of them read, no ad is said to have left the feed, and nothing is uploaded', async () => {
    await openTwo();
    world.avito.listing('000001').status = 'rejected';
    world.avito.listing('000004').status = 'old';
    expect(await world.compare()).toEqual(['000001 rejected', '000004 not-live']);
    await world.ask({ type: 'recover', ids: ['000001', '000004'] });
    await upload();
    expect([await states(), (await load('upload')).problem.reason, uploads()]).toEqual([['fixed'], 'more-feeds', 0]);
  });

  test('with both read, an ad goes back into the one that it left', async () => {
    await openTwo();
    await useBoth();
    expect(await world.compare()).toEqual([]);
    hostSecond(['000003']);
    world.avito.listing('000004').status = 'old';
    expect(await world.compare()).toEqual(['000004 left-feed']);
    await world.ask({ type: 'recover', ids: ['000004'] });
    expect(await corrected(0)).toMatchObject({ problem: { reason: 'nothing-to-restore' } });
    world.seller.secondFeed = await (await corrected(1)).file.text();
    await world.pass(HOUR);
    await upload();
    world.avito.finishUpload();
    world.avito.showPublished();
    await world.pass(HOUR);
    expect([await world.figure(), await world.compare()]).toEqual(['1 of 1', []]);
  });

  test('a fault is named with its feed, and one feed that fails makes the result unknown', async () => {
    await openTwo();
    await useBoth();
    hostSecond(['000001', '000003', '000004']);
    await world.compare();
    expect((await load('report')).differences).toMatchObject([{ detail: '3 (seller.example/tables.xml)' }]);
    world.seller.secondFeed = '<Ads>';
    await world.compare();
    expect(await load('status')).toMatchObject({
      last: { hasReport: false },
      feed: { problem: { reason: 'xml', feedName: 'seller.example/tables.xml' } },
    });
  });
});
