// Single days, played on the simulation's laptop with one thing wrong at a time.
import { expect, test } from 'vitest';
import { perform } from '@/features/series/model/perform';
import { nextAction } from '@/features/series/model/planner';
import { Laptop } from './laptop';
import { at, HOUR, MINUTE } from './sample';
import { World } from './world';

const clock = (time: number) => new Date(time + 8 * HOUR).toISOString().slice(11, 16);

/** Plays a series of one day, and gives what was tried and told, with the time. */
async function play({ hasDraft = true, obstacle = '', mishaps = [], scheduled = true, fates = [] }) {
  const world = new World(0, 0);
  Object.assign(world.series, { length: 1, scheduled });
  if (hasDraft) world.drafts.set('a1', { id: 'a1', title: 'Day 1: topic 1', kind: 'article', savedAt: 0 });
  world.mishaps.push(...mishaps);
  world.is = (kind) => kind === obstacle;
  world.fateOfRequest = () => fates.shift() ?? 'good';
  const log = [];
  const tries = [];
  const noting = (action, env) => {
    if (action.kind === 'try') tries.push(world.now);
    if (action.kind === 'try') log.push(`${clock(world.now)} ${action.round}`);
    if (action.kind === 'tell') log.push(`${clock(world.now)} ${action.alert.level}: ${action.alert.kind}`);
    return perform(action, env);
  };
  const laptop = new Laptop(world);
  await laptop.live({ nextAction, perform: noting });
  return { log, tries, laptop, posts: world.posts.length };
}

const ESCALATION = ['21:00 warn: reminder', '23:00 error: reminder', '23:45 error: reminder', '00:00 error: missed'];

test('a good day is checked, run and confirmed, and the second chance does nothing', async () => {
  expect((await play({})).log).toEqual(['19:00 check', '20:00 run', '20:00 ok: confirmed']);
});

test('a series that is not turned on only escalates', async () => {
  expect(await play({ scheduled: false })).toMatchObject({ log: ESCALATION, posts: 0 });
});

test('a missing draft is looked for five times, at least 30 seconds apart, and the author is told in time', async () => {
  const { log, tries } = await play({ hasDraft: false });
  expect(log.slice(0, 6).map((line) => line.slice(6))).toEqual([...Array(5).fill('check'), 'error: outcome']);
  expect(Math.min(...tries.slice(1, 5).map((time, index) => time - tries[index]))).toBeGreaterThanOrEqual(30_000);
  expect(tries[4]).toBeLessThan(at(1, '19:05'));
});

test('a dead button gets three presses in the run and three in the second chance', async () => {
  const { log } = await play({ obstacle: 'deadButton' });
  expect(log).toEqual([
    ...['19:00 check', '20:00 run', '20:00 run', '20:01 run', '20:01 warn: outcome'],
    ...['20:15 second', '20:15 second', '20:16 second', '20:16 error: outcome'],
    ...ESCALATION,
  ]);
});

test('a lost request is sent again once, and only after the retry gate', async () => {
  const lost = ['19:00 check', '20:00 run', '20:00 warn: unknown', '20:15 gate', '20:15 retry'];
  expect(await play({ fates: ['lost'] })).toMatchObject({ log: [...lost, '20:15 warn: rescued'], posts: 1 });
  expect(await play({ fates: ['lost', 'lost'] })).toMatchObject({
    log: [...lost, '20:15 warn: unknown', ...ESCALATION],
    posts: 0,
  });
});

test('a refused post is left to the author', async () => {
  expect((await play({ fates: ['refused'] })).log).toEqual([
    '19:00 check',
    '20:00 run',
    '20:00 error: refused',
    ...ESCALATION,
  ]);
});

test('a run missed in sleep happens on waking, but never for a past day', async () => {
  const sleep = (ms: number) => play({ mishaps: [{ at: at(1, '18:00'), kind: 'sleep', ms }] });
  expect((await sleep(150 * MINUTE)).log).toEqual(['20:30 run', '20:30 ok: confirmed']);
  expect(await sleep(7 * HOUR)).toMatchObject({ log: ['01:00 error: missed'], posts: 0 });
});
