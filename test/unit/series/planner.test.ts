// Single days, played on the simulation's laptop with one thing wrong at a time.
import { expect, test } from 'vitest';
import { daysOf } from '@/features/series/model/calendar';
import { obstacleOn } from '@/features/series/model/obstacle';
import { perform } from '@/features/series/model/perform';
import { nextAction } from '@/features/series/model/planner';
import { Laptop } from './laptop';
import { at, HOUR, MINUTE } from './sample';
import { World } from './world';

const clock = (time: number) => new Date(time + 8 * HOUR).toISOString().slice(11, 16);

/** Plays a series of one day, and gives what was tried and told, with the time. */
async function play({
  hasDraft = true,
  obstacle = '',
  mishaps = [],
  scheduled = true,
  fates = [],
  draft = {},
  acts = {},
}) {
  const world = new World(0, 0);
  Object.assign(world.series, { length: 1, scheduled });
  if (hasDraft) world.drafts.set('a1', { id: 'a1', title: 'Day 1: topic 1', kind: 'article', savedAt: 0, ...draft });
  for (const [time, act] of Object.entries(acts)) world.later(at(1, time), () => act(world));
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
  // The tries after the second chance are many, and have tests of their own.
  const later = log.filter((line) => line.endsWith('later'));
  return { log: log.filter((line) => !later.includes(line)), later, tries, laptop, posts: world.posts.length };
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

test('a refused text is not sent again', async () => {
  const { log, laptop } = await play({ fates: ['refused'] });
  expect(laptop.clicks).toHaveLength(1);
  expect(log).toEqual(['19:00 check', '20:00 run', '20:00 error: refused', '20:15 second', ...ESCALATION]);
});

test('a run missed in sleep happens on waking, but never for a past day', async () => {
  const sleep = (ms: number) => play({ mishaps: [{ at: at(1, '18:00'), kind: 'sleep', ms }] });
  expect((await sleep(150 * MINUTE)).log).toEqual(['20:30 run', '20:30 ok: confirmed']);
  expect(await sleep(7 * HOUR)).toMatchObject({ log: ['01:00 error: missed'], posts: 0 });
});

const mend = (changes) => (world) => Object.assign(world.drafts.get('a1'), changes);
const clear = (world) => Object.assign(world, { is: () => false });
const sentAt = ({ laptop }) => laptop.clicks.filter(({ sent }) => sent).map((click) => clock(click.at));

test('an obstacle is looked at every quarter of an hour, and a last time three minutes before the deadline', async () => {
  const { later, log } = await play({ draft: { isShort: true } });
  expect([later.length, later[0], later[1], later.at(-1)]).toEqual([15, '20:30 later', '20:45 later', '23:57 later']);
  expect(log.filter((line) => line.endsWith('outcome'))).toHaveLength(3);
});

test.each([
  ['a short draft', { draft: { isShort: true } }, mend({ isShort: false })],
  ['a date in the past', { draft: { fixedAt: at(0, '10:00') } }, mend({ fixedAt: undefined })],
  ['a date to come', { draft: { fixedAt: at(2, '10:00') } }, mend({ fixedAt: undefined })],
  ['unsaved changes', { draft: { isUnsaved: true } }, mend({ isUnsaved: false })],
  ['no network', { obstacle: 'offline' }, clear],
])('%s is told at the early check, and the day goes out once that is put right', async (_, trouble, act) => {
  const day = await play({ ...trouble, acts: { '22:10': act } });
  expect(day.log).toContainEqual(expect.stringMatching(/^19:0. warn: outcome/));
  expect(sentAt(day)).toEqual([expect.stringMatching(/^22:1/)]);
  expect(day.log.at(-1)).toMatch(/warn: rescued/);
});

test.each(['deadButton', 'captchaTab'])('the day goes out once the %s is gone', async (obstacle) => {
  expect(sentAt(await play({ obstacle, acts: { '22:10': clear } }))).toEqual([expect.stringMatching(/^22:1/)]);
});

test('a refused draft is sent again when it has been reworded', async () => {
  const day = await play({ fates: ['refused'], acts: { '22:10': mend({ version: 2 }) } });
  expect([sentAt(day), day.posts]).toEqual([['20:00', '22:15'], 1]);
});

test('the retry gate is asked until the posts can be read', async () => {
  const down = (world) => Object.assign(world, { is: (kind) => kind === 'listDown' });
  const day = await play({ fates: ['lost'], acts: { '20:10': down, '22:10': clear } });
  expect([sentAt(day), day.posts]).toEqual([['20:00', expect.stringMatching(/^22:[12]/)], 1]);
});

test('a draft whose changes stay unsaved goes out as saved at the last try', async () => {
  expect(sentAt(await play({ draft: { isUnsaved: true } }))).toEqual(['23:57']);
});

test('a change in the dashboard is tried a minute later', async () => {
  const act = (world) => mend({ isShort: false })(world) && world.onEdit();
  expect(sentAt(await play({ draft: { isShort: true }, acts: { '22:05': act } }))).toEqual(['22:06']);
});

test('a run that is moved later happens at its new time, and not before', async () => {
  const act = (world) => {
    mend({ isShort: false })(world);
    Object.assign(world.series, { runAt: '22:00', secondAt: '22:15' });
    world.onEdit();
  };
  const day = await play({ draft: { isShort: true }, acts: { '20:40': act } });
  expect(day.log.slice(-2)).toEqual(['22:00 run', '22:00 ok: confirmed']);
  expect(sentAt(day)).toEqual(['22:00']);
});

test.each([
  ['nothing on a good day', {}, undefined],
  ['a refusal', { fates: ['refused'] }, { kind: 'refused' }],
  ['a failed rule', { draft: { isShort: true } }, expect.objectContaining({ kind: 'preflight' })],
])('the card is told %s', async (_, trouble, obstacle) => {
  const facts = await (await play(trouble)).laptop.facts();
  expect(obstacleOn(facts, daysOf(facts.series)[0], at(1, '23:58'))).toEqual(obstacle);
});
