import { describe, expect, test } from 'vitest';
import {
  blog,
  DAY,
  HOUR,
  listOf,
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
} from './background';

useBackground();

const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const countOf = (state: string) => worker.db.posts.filter((post) => post.state === state).count();
const prepend = (from: number, to: number) =>
  world.rows.alice.unshift(
    ...range(from, to)
      .map((id) => row(id))
      .reverse(),
  );
const offline = () => {
  throw new TypeError('Failed to fetch');
};

describe('paging', () => {
  test('goes to the end the first time, and then only as far as needed', async () => {
    seed(45);
    await refresh();
    expect(pagesRead()).toEqual(range(1, 5));
    await refresh();
    expect(pagesRead()).toEqual([1]);
    prepend(46, 57);
    await refresh();
    expect(pagesRead()).toEqual([1, 2]);
    expect(await countOf('live')).toBe(57);
  });

  test('a read-back of the first page does not hide the new posts behind it', async () => {
    seed(20);
    await refresh();
    prepend(21, 45);
    await worker.readListPage(blog, 'alice', { page: 1 });
    await refresh();
    expect(await countOf('live')).toBe(45);
  });

  test('a post whose date is out of order is read down to, and no further', async () => {
    seed(80)[25].publishedAt = START;
    await refresh();
    pagesRead();
    await refresh();
    expect(pagesRead()).toEqual([1, 2, 3]);
  });

  test('5,000 posts are read once each, half a second a page', { timeout: 60_000 }, async () => {
    seed(5_000);
    await refresh(5 * MINUTE);
    const times = world.reads.filter(({ page }) => page).map(({ at }) => at);
    expect(Math.min(...times.slice(1).map((at, index) => at - times[index]))).toBe(500);
    expect(world.reads.length).toBeLessThan(505);
    expect(pagesRead()).toEqual(range(1, 500));
    expect(await worker.db.posts.count()).toBe(5_000);
    await refresh();
    expect(pagesRead()).toEqual([1]);
  });

  test('a new worker carries on from the page that was next', async () => {
    seed(60);
    await refresh(1_200);
    await restart();
    await pass(MINUTE);
    expect(pagesRead()).toEqual(range(1, 6));
    expect(await listOf()).toMatchObject({ readAt: START, problem: undefined, walk: undefined });
  });

  test('a sync that is taken up under another account stores none of its posts', async () => {
    seed(30);
    seed(30, 'bob', 100);
    await refresh(200);
    world.account = 'bob';
    await restart(HOUR);
    await pass(MINUTE);
    expect(await listOf()).toMatchObject({ problem: 'other-account' });
    expect(await worker.db.posts.count()).toBe(10);
  });

  test('a sync whose account changes between two pages is unknown, not complete', async () => {
    seed(30);
    seed(30, 'bob', 100);
    await refresh(200);
    world.account = 'bob';
    await pass(MINUTE);
    expect(await listOf()).toMatchObject({ problem: 'other-account', completeAt: undefined });
  });
});

describe('a rate limit', () => {
  test('is waited out for 45 seconds, three tries in all, across new workers', async () => {
    seed(30);
    world.fault = (page) => (page === 2 ? 429 : undefined);
    await refresh(10_000);
    await restart();
    await pass(50_000);
    await restart();
    await pass(HOUR);
    expect(world.reads.filter(({ page }) => page === 2).map(({ at }) => at - START)).toEqual([500, 45_500, 90_500]);
    expect(await listOf()).toMatchObject({ problem: 'rate-limit', walk: undefined });
    expect(world.alarmAt).toBeUndefined();
  });

  test('silences a refresh on demand too', async () => {
    seed(5);
    world.fault = (page) => (page === 1 ? 429 : undefined);
    await refresh(1_000);
    world.reads = [];
    await refresh(40_000);
    expect(world.reads).toEqual([]);
  });

  test('that comes again further down does not keep a long list from ever being read', async () => {
    seed(80);
    const limited = new Set([2, 4, 6, 8]);
    world.fault = (page) => (limited.delete(page) ? 429 : undefined);
    await refresh(10 * MINUTE);
    expect(await listOf()).toMatchObject({ problem: undefined, pages: 8 });
  });
});

describe('a failed read', () => {
  test('halfway removes nothing, and the next sync goes to the end', async () => {
    seed(40);
    await refresh();
    prepend(41, 65);
    world.fault = (page) => (page === 2 ? 500 : undefined);
    await refresh();
    expect(await listOf()).toMatchObject({ problem: 'partial', readAt: START });
    expect(await countOf('live')).toBe(50);
    world.fault = () => undefined;
    world.reads = [];
    await refresh();
    expect(pagesRead()).toEqual(range(1, 7));
    expect(await countOf('live')).toBe(65);
  });

  test('that is suddenly empty removes nothing', async () => {
    seed(15);
    await refresh();
    seed(0);
    await refresh();
    expect(await listOf()).toMatchObject({ problem: 'empty', readAt: START });
    expect(await countOf('live')).toBe(15);
  });

  test('is not taken for the end of a list that gives no count', async () => {
    world.hasTotal = false;
    seed(40);
    world.fault = (page) => void (page === 3 && Object.assign(world, { account: 'nobody' }));
    await refresh();
    expect(await listOf()).toMatchObject({ problem: 'other-account', completeAt: undefined });
  });
});

describe('the daily refresh', () => {
  const platformsRead = () => world.reads.splice(0).flatMap(({ platform, page }) => (page ? platform : []));
  const use = async (records: object[]) => {
    seed(3);
    await worker.db.platforms.bulkPut(records);
    worker.announceChange();
  };

  test('contacts only the platforms that were used and are on, at its time', async () => {
    await use([{ id: 'blog', usedAt: START }, { id: 'unused' }, { id: 'off', usedAt: START, off: true }]);
    await pass(23 * HOUR - MINUTE);
    expect(world.reads).toEqual([]);
    await pass(2 * MINUTE);
    expect(new Set(world.reads.map(({ platform }) => platform))).toEqual(new Set(['blog']));
    expect(world.alarmAt).toBe(START + 47 * HOUR);
  });

  test('is caught up once after days of sleep', async () => {
    await use([{ id: 'blog', usedAt: START }]);
    await restart(3 * DAY + 5 * HOUR);
    await pass(HOUR);
    await restart();
    await pass(HOUR);
    expect(platformsRead()).toEqual(['blog']);
  });

  test('is tried once more where the machine woke without a network', async () => {
    await use([{ id: 'blog', usedAt: START, account: 'alice' }]);
    world.fault = offline;
    await restart(DAY);
    await pass(MINUTE);
    world.fault = () => undefined;
    await pass(5 * MINUTE);
    expect(await countOf('live')).toBe(3);

    world.fault = offline;
    world.reads = [];
    await restart(DAY);
    await pass(10 * HOUR);
    expect(world.reads).toHaveLength(2);
  });
});
