import { expect, test } from 'vitest';
import {
  DAY,
  HOUR,
  MINUTE,
  pagesRead,
  pass,
  refresh,
  restart,
  row,
  START,
  seed,
  useBackground,
  worker,
  world,
} from '../lists/background';

useBackground();

const DUE = START + HOUR;
const alerts = async () =>
  (await worker.db.alerts.orderBy('raisedAt').toArray()).map(({ message }) => `${message.level} ${message.heading}`);
const passUntil = (at: number) => pass(at - Date.now());

async function schedule() {
  const post = row(9, { state: 'scheduled', publishedAt: DUE });
  seed(3).unshift(post);
  await refresh();
  pagesRead();
  return post;
}

test('a scheduled post is read just after its time, and not before', async () => {
  const post = await schedule();
  await passUntil(DUE);
  expect(pagesRead()).toEqual([]);
  post.state = 'live';
  await pass(MINUTE);
  expect(await worker.db.posts.get(['blog', '9'])).toMatchObject({ state: 'live', checkAt: undefined });
  await pass(HOUR);
  expect(pagesRead()).toEqual([1]);
  expect(await alerts()).toEqual([]);
});

test('a miss is an error within 15 minutes, once, and its end is told too', async () => {
  const post = await schedule();
  await passUntil(DUE + 9 * MINUTE);
  expect(await alerts()).toEqual([]);
  await passUntil(DUE + 15 * MINUTE);
  expect(await alerts()).toEqual(['error Missed its time on blog']);
  await passUntil(DUE + 40 * MINUTE);
  post.state = 'live';
  await pass(HOUR);
  expect(await alerts()).toEqual(['error Missed its time on blog', 'ok Now live on blog']);
});

test('after a long sleep, a post that our own visit sets off is no miss', async () => {
  const post = await schedule();
  await restart(5 * HOUR);
  await pass(5_000);
  expect(pagesRead()).toEqual([1]);
  post.state = 'live';
  await pass(HOUR);
  expect(await alerts()).toEqual([]);
});

test('a post that cannot be read is said to be unchecked, and a new date ends that', async () => {
  const post = await schedule();
  world.fault = () => 500;
  await passUntil(DUE + 15 * MINUTE);
  expect(await alerts()).toEqual(['warn Scheduled on blog, not checked']);
  world.fault = () => undefined;
  post.publishedAt = DUE + DAY;
  await pass(HOUR);
  expect(await worker.activeTroubles()).toEqual([]);
});

test('a copy from another device is told at the next read, and those of the first read are not', async () => {
  const rows = seed(3);
  rows.unshift(row(4, { title: 'Post 1' }));
  await refresh();
  expect(await alerts()).toEqual([]);
  rows.unshift(...[6, 5].map((id) => row(id, { title: 'post 2', publishedAt: Date.now() + id })));
  await refresh();
  await refresh();
  expect(await alerts()).toEqual(['warn A second copy on blog']);
});
