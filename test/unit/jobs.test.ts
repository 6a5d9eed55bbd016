import { beforeEach, expect, test, vi } from 'vitest';
import { blog, DAY, MINUTE, pass, restart, row, START, settle, useBackground, worker, world } from './lists/background';

useBackground();

beforeEach(() => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  return () => logged.mockRestore();
});

const never = () => new Promise(() => {});
const fail = async () => {
  throw new Error('Broken');
};

function add(source, delayMs = 0) {
  worker.addJobSource(source, delayMs);
  worker.announceChange();
}

/** A job that stops being due once its work has ended well. Gives the times at which it started. */
function once(job, work = async () => {}) {
  const starts: number[] = [];
  let isDone = false;
  const run = async () => {
    starts.push(Date.now() - START);
    await work();
    isDone = true;
  };
  add(async () => (isDone ? [] : [{ key: 'job', dueAt: 0, ...job, run }]));
  return starts;
}

test.each([
  ['job throws', async () => [{ key: 'broken', dueAt: 0, run: fail }]],
  ['job never ends', async () => [{ key: 'broken', dueAt: 0, run: never }]],
  ['source throws', fail],
  ['source never answers', never],
])('while one feature’s %s, a read-back starts at once and alerts go out', async (_, source) => {
  add(source);
  await settle();
  const { startAttempt, dispatch } = await import('../../publish/background/attempts');
  const draft = { editorId: 'e', openedAt: 0, title: 'Post 1', body: '', editorUrl: '' };
  await startAttempt({ ...draft, id: 'a', platform: blog.id, account: 'alice', pressedAt: START }, 1);
  world.rows.alice = [row(1, { publishedAt: START })];
  await dispatch('a', { type: 'request', id: 'r', url: 'https://blog.test/publish' });
  await dispatch('a', { type: 'reply', status: 200 });
  await worker.raiseAlert({ key: 'news', level: 'warn', heading: 'News', text: '' });
  await settle();
  expect((await worker.db.attempts.get('a')).state).toBe('confirmed');
  await pass(1);
  expect(world.notifications).toMatchObject([{ title: 'News' }]);
});

test('a job that throws rests for a minute, however much changes, and is then tried again', async () => {
  const outcomes = [fail, fail];
  const starts = once({}, async () => outcomes.shift()?.());
  for (let seconds = 0; seconds < 200; seconds += 10) {
    worker.announceChange();
    await pass(10_000);
  }
  expect(starts).toEqual([0, MINUTE, 2 * MINUTE]);
  expect(world.alarmAt).toBeUndefined();
});

test('a source that throws is asked again after a pause that doubles up to a minute', async () => {
  const asked: number[] = [];
  add(() => asked.push((Date.now() - START) / 1_000) && fail());
  await pass(190_000);
  expect(asked).toEqual([0, 1, 3, 7, 15, 31, 63, 123, 183]);
});

test('a key runs once at a time, and work that the user asks for comes straight after', async () => {
  const starts = once({}, () => new Promise((resolve) => setTimeout(resolve, 50_000)));
  await settle();
  const asked = worker.exclusively('job', async () => Date.now() - START);
  await pass(2 * MINUTE);
  expect([starts, await asked]).toEqual([[0], 50_000]);
});

test('a job that ends while its source is still answering is not started again', async () => {
  const wait = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  let runs = 0;
  let isDone = false;
  const run = async () => {
    runs++;
    await wait(150);
    isDone = true;
  };
  add(async () => {
    const jobs = isDone ? [] : [{ key: 'job', dueAt: 0, run }];
    await wait(100);
    return jobs;
  });
  await pass(200);
  worker.announceChange();
  await pass(MINUTE);
  expect(runs).toBe(1);
});

test('only a job with a deadline keeps the alarm within five minutes', async () => {
  once({ dueAt: START + DAY });
  await settle();
  expect(world.alarmAt).toBe(START + DAY);
  await restart();
  const starts = once({ dueAt: START + 12 * MINUTE, hasDeadline: true });
  await settle();
  expect(world.alarmAt).toBe(START + 5 * MINUTE);
  await pass(20 * MINUTE);
  expect(starts).toEqual([12 * MINUTE]);
});
