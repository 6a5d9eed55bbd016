// The background's real permits, state machine, gates and read-back under random interleavings.
// `npm run model` plays 100,000 of them.
import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { db } from '@/runtime/database';
import { outside } from './outside';
import { finishReads, install, reset, type Step, TITLES, take, world } from './world';

vi.mock('webextension-polyfill', async () => {
  const { outside } = await import('./outside');
  const nothing = async () => [];
  return {
    default: {
      storage: { session: { get: async () => ({}), set: nothing }, local: { get: async () => ({}) } },
      tabs: { sendMessage: (...args) => outside.sendMessage(...args), query: nothing },
      alarms: { create: nothing, clear: nothing },
      permissions: { contains: async () => true, getAll: async () => ({}) },
      scripting: { getRegisteredContentScripts: nothing },
      declarativeNetRequest: { getSessionRules: nothing, updateSessionRules: nothing },
    },
  };
});

vi.mock('@/runtime/database', async (original) => {
  const { db: real } = await original();
  const { memoryDatabase } = await import('./memory-db');
  const keys = real.tables.map(({ name, schema: { primKey } }) => [name, primKey.keyPath ? primKey.name : '']);
  // The daily refresh stays out of the way.
  const readSettings = async () => ({ refreshTime: '09:00', refreshedAt: Infinity });
  return { db: memoryDatabase(Object.fromEntries(keys)), readSettings };
});

vi.mock('@/history/platforms', async () => {
  const { outside } = await import('./outside');
  const platform = async () => outside.platform;
  return { guardedPlatform: platform, guardedPlatformAt: platform };
});

vi.mock('@/history/identity', async (original) => {
  const [gates, { outside }] = [await original(), await import('./outside')];
  return {
    ...gates,
    blockingPost: (...args) => (outside.broken === 'always allow' ? undefined : gates.blockingPost(...args)),
  };
});

vi.mock('@/publish/model/attempt', async (original) => {
  const [machine, { outside }] = [await original(), await import('./outside')];
  const advance = (attempt, event, now) => {
    if (outside.broken === 'confirm on 200' && event.status === 200)
      return { attempt: { ...attempt, state: 'confirmed', nextReadAt: undefined }, effects: [] };
    if (outside.broken === 'unseen is unsent' && event.type === 'unwatched') return { attempt, effects: [] };
    return machine.advance(attempt, event, now);
  };
  return { ...machine, advance };
});

const tab = fc.integer({ min: 1, max: 3 });
const title = fc.constantFrom(TITLES[0], ...TITLES);
const inTab = (action: string) => fc.record({ do: fc.constant(action), tab });
const ending = fc.constantFrom('ok', 'vanish', 'refused', 'gateway', 'gateway-late', 'lost');
const weighted = (weight: number, arbitrary) => ({ weight, arbitrary });
const step = fc.oneof(
  weighted(3, fc.record({ do: fc.constantFrom('open', 'type'), tab, title })),
  weighted(7, inTab('press')),
  weighted(3, inTab('send')),
  weighted(3, inTab('store')),
  weighted(3, inTab('retry')),
  weighted(1, inTab('send-unseen')),
  weighted(2, fc.oneof(inTab('tell'), inTab('quiet'), inTab('close'))),
  weighted(4, fc.record({ do: fc.constant('answer'), tab, ending })),
  weighted(4, fc.record({ do: fc.constant('wait'), seconds: fc.constantFrom(1, 6, 16, 61) })),
  weighted(7, fc.constant({ do: 'read' })),
  weighted(2, fc.record({ do: fc.constantFrom('toggle-list', 'toggle-list', 'kill-worker', 'kill-browser') })),
);
const steps = fc.array(step, { minLength: 20, maxLength: 60, size: 'max' });

const attempts = () => [...db.attempts.rows.values()];
const copies = (text: string) => world.posts.filter((post) => post.title === text).length;
const reached = new Map<string, number>();

function check(holds: boolean, rule: string) {
  if (!holds) throw new Error(rule);
}

async function play(interleaving: Step[]) {
  await reset();
  for (const each of [1, 2]) await take({ do: 'open', tab: each, title: TITLES[0] });
  await finishReads();
  for (const each of interleaving) {
    await take(each);
    check(
      TITLES.every((text) => copies(text) <= 1),
      'a duplicate',
    );
    check(
      attempts().every(({ state, title: text }) => state !== 'confirmed' || copies(text) > 0),
      'confirmed with no post',
    );
  }

  // Then all goes well again.
  world.isListBroken = false;
  for (const each of [1, 2, 3]) await take({ do: 'close', tab: each });
  for (const seconds of [61, 61]) await take({ do: 'wait', seconds }).then(finishReads);
  for (const { state } of attempts()) reached.set(state, (reached.get(state) ?? 0) + 1);
  check(
    attempts().every(({ state }) => !state.startsWith('submit')),
    'a lock that never lifts',
  );
  const isKnown = (text) =>
    attempts().some((each) => each.title === text && ['confirmed', 'unconfirmed'].includes(each.state));
  check(
    world.posts.every((post) => isKnown(post.title)),
    'a stored post that is neither confirmed nor flagged',
  );

  const free = TITLES.find((text) => copies(text) === 0 && !isKnown(text)) ?? 'Gamma';
  await take({ do: 'open', tab: 1, title: free }).then(finishReads);
  check(Boolean(world.tabs.get(1).view.verdict?.permit), 'a rightful publish was blocked');
}

const run = (numRuns: number, endOnFailure = false) =>
  fc.assert(fc.asyncProperty(steps, play), { seed: 2027, numRuns, endOnFailure });

beforeAll(install);
afterEach(() => {
  outside.broken = undefined;
});
afterAll(() => vi.unstubAllGlobals());

test('no interleaving makes a duplicate, confirms a missing post, loses a stored one or blocks a rightful one', {
  timeout: 3_600_000,
}, async () => {
  await run(process.env.npm_lifecycle_event === 'model' ? 100_000 : 1_500);
  expect([...reached.keys()].sort()).toEqual(['confirmed', 'failed', 'not-sent', 'released', 'unconfirmed']);
});

test.each([
  ['always allow', 'a duplicate'],
  ['unknown is empty', expect.stringMatching(/a duplicate|neither confirmed nor flagged/)],
  ['confirm on 200', 'confirmed with no post'],
  ['unseen is unsent', expect.stringMatching(/a duplicate|neither confirmed nor flagged/)],
])('with a gate broken (%s), the check fails', { timeout: 120_000 }, async (broken, rule) => {
  outside.broken = broken;
  await expect(run(20_000, true)).rejects.toMatchObject({ cause: { message: rule } });
});
