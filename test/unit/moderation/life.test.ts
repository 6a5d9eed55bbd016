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
} from '../lists/background';

useBackground();

const headings = () => world.notifications.splice(0).map(({ title }) => title);
const troubles = async () => (await worker.activeTroubles()).map(({ id, kind, step }) => `${id} ${kind} ${step}`);
const change = (id: number, changes: object) =>
  Object.assign(
    world.rows.alice.find((each) => each.id === String(id)),
    changes,
  );
const remove = (...ids: number[]) => {
  world.rows.alice = world.rows.alice.filter(({ id }) => !ids.includes(Number(id)));
};
const decide = async (id: number, step: string) => {
  await worker.decideTroubles([{ platform: 'blog', id: String(id) }], step);
  worker.announceChange();
};

async function known(count: number) {
  seed(count);
  await refresh(MINUTE);
  world.reads = [];
}

async function nextDay() {
  await restart(DAY);
  await refresh(MINUTE);
}

test('rejected, blocked and missing are told apart, counted and told once', async () => {
  await known(5);
  change(1, { state: 'rejected', reason: 'Cover image' });
  change(2, { state: 'blocked', reason: 'Copyright' });
  remove(3);
  await refresh();
  await nextDay();
  expect((await troubles()).sort()).toEqual(['1 rejected open', '2 blocked open', '3 missing open']);
  expect(world.badge).toBe('3');
  expect(world.notifications.map(({ message }) => message).sort()).toEqual([
    'blog has blocked “Post 2”.\nReason given: Copyright',
    'blog turned down “Post 1” in its review.\nReason given: Cover image',
    '“Post 3” is no longer among your published posts on blog.',
  ]);
});

test('fixed content stays in need of attention until a read shows it live', async () => {
  await known(3);
  change(1, { state: 'rejected' });
  await refresh();
  await decide(1, 'fixed');
  await nextDay();
  change(1, { state: 'in-review' });
  await refresh();
  expect(await troubles()).toEqual(['1 rejected fixed']);
  expect(world.badge).toBe('1');

  change(1, { state: 'live' });
  await refresh();
  expect(await troubles()).toEqual([]);
  expect(world.badge).toBe('');
  expect(headings()).toEqual(['Rejected by blog', 'Now live on blog']);
  const actions = (await worker.db.audit.toArray()).map(({ action }) => action);
  expect(actions).toEqual(['post-rejected', 'post-fixed', 'post-live-again']);
});

test.each([
  ['is turned down again', () => change(1, { reason: 'Second' }), '1 rejected open'],
  ['drops out of the list', () => remove(1), '1 missing open'],
])('a fixed post that %s is news again', async (_, happen, expected) => {
  await known(3);
  change(1, { state: 'rejected', reason: 'First' });
  await refresh();
  await decide(1, 'fixed');
  happen();
  await refresh();
  expect(await troubles()).toEqual([expected]);
  expect(headings()).toHaveLength(2);
});

test('a post that the user deleted is not brought up again', async () => {
  await known(3);
  remove(2);
  await refresh();
  await decide(2, 'deleted');
  await nextDay();
  expect([await troubles(), world.badge, headings()]).toEqual([[], '', ['No longer on blog']]);
});

test('a review is slow only once a read shows it after a day, and a scheduled post waits from its date', async () => {
  await known(2);
  const review = { state: 'in-review', publishedAt: START };
  world.rows.alice.unshift(row(4, { ...review, publishedAt: START + 9 * DAY }), row(3, review));
  await refresh();
  await restart(2 * DAY);
  expect(await troubles()).toEqual([]);
  await refresh();
  expect(await troubles()).toEqual(['3 slow-review open']);
  await decide(3, 'dismissed');
  await nextDay();
  expect([await troubles(), headings()]).toEqual([[], ['Still in review on blog']]);
});

test("the first read of an account brings up only the last week's rejections", async () => {
  for (const [index, each] of seed(60).entries()) each.state = ['rejected', 'blocked', 'in-review'][index % 3];
  world.rows.alice.unshift(row(61, { state: 'rejected', publishedAt: START - HOUR }));
  await refresh();
  await nextDay();
  await nextDay();
  expect([await troubles(), headings()]).toEqual([['61 rejected open'], ['Rejected by blog']]);
});

test('many posts that go at once make one alert', async () => {
  await known(40);
  for (const each of world.rows.alice.slice(0, 35)) each.state = 'blocked';
  await nextDay();
  expect(world.badge).toBe('35');
  expect(world.notifications).toMatchObject([{ message: expect.stringContaining('Posts affected: 35') }]);
});

test('a failed read finds nothing missing', async () => {
  await known(30);
  remove(25);
  world.fault = (page) => (page === 3 ? 500 : undefined);
  await refresh();
  expect([(await listOf()).problem, await troubles(), headings()]).toEqual(['partial', [], []]);
});

test('a rejected press of ours is one item and one alert, not two', async () => {
  await known(1);
  world.rows.alice.unshift(row(2, { state: 'in-review' }));
  await refresh();
  const attempt = { id: 'a', platform: 'blog', account: 'alice', title: 'Post 2', pressedAt: START, changedAt: START };
  const draft = { editorId: 'e', editorUrl: '', body: '', repeats: 0, openedAt: START };
  await worker.db.attempts.put({ ...attempt, ...draft, state: 'in-review', post: { id: '2', url: '' } });
  change(2, { state: 'blocked' });
  await refresh();
  expect(await worker.db.attempts.get('a')).toMatchObject({ state: 'rejected' });
  expect([world.badge, headings()]).toEqual(['1', ['Blocked by blog']]);
});

describe('deep in a long list', () => {
  test('a drop in the count is followed up at once', async () => {
    await known(300);
    remove(5);
    await refresh();
    expect(await troubles()).toEqual(['5 missing open']);
    pagesRead();
    await refresh();
    expect(pagesRead()).toEqual([1]);
  });

  test('a change that no count shows is found within days, at about ten pages a day', async () => {
    await known(300);
    change(5, { state: 'blocked' });
    const reads = [];
    for (let day = 0; day < 3; day++) {
      await nextDay();
      reads.push(pagesRead().length);
    }
    expect(reads).toEqual([1, 1, 30]);
    expect(await troubles()).toEqual(['5 blocked open']);
  });

  test('a post in review is read down to by a refresh, but not by an editor that opens', async () => {
    await known(300);
    change(265, { state: 'in-review' });
    await worker.readListPage(blog, 'alice', { page: 4 });
    pagesRead();
    change(265, { state: 'rejected' });
    void worker.refreshList(blog, 'alice');
    await pass(MINUTE);
    expect(pagesRead()).toEqual([1]);
    await refresh();
    expect(pagesRead()).toEqual([1, 2, 3, 4]);
    expect(await troubles()).toEqual(['265 rejected open']);
  });
});
