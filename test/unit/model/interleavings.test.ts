// The guard's pure function under random interleavings of tabs, requests, reads and crashes.
// `npm run model` plays 20,000 of them.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Logic, SOUND } from './background';
import { ENDINGS, type SiteKind, TITLES, World } from './world';

const tab = fc.constantFrom(1, 1, 1, 2, 2, 3);
const title = fc.constantFrom(TITLES[0], ...TITLES);
const choice = fc.nat(7);
const inTab = (...actions: string[]) => fc.record({ do: fc.constantFrom(...actions), tab, choice });
const anywhere = (...actions: string[]) => fc.record({ do: fc.constantFrom(...actions) });
const weighted = (weight: number, arbitrary) => ({ weight, arbitrary });
const ending = fc.constantFrom(...ENDINGS);
/** Single steps alone seldom get as far as a second publish. */
const inARow = (...actions: string[]) =>
  fc.record({ tab, ending }).map((details) => actions.map((action) => ({ ...details, do: action, seconds: 61 })));
const step = fc.oneof(
  weighted(3, inARow('press', 'settle', 'send', 'answer', 'store')),
  weighted(2, inARow('wait', 'settle', 'retry', 'settle')),
  weighted(3, fc.record({ do: fc.constantFrom('open', 'open', 'type'), tab, title })),
  weighted(7, inTab('press')),
  weighted(6, fc.record({ do: fc.constantFrom('deliver', 'deliver', 'flush'), choice })),
  weighted(3, inTab('send')),
  weighted(2, inTab('store')),
  weighted(6, inTab('retry', 'repeat', 'say-not-published')),
  weighted(4, inTab('send-unseen', 'stay-silent', 'send-late', 'close')),
  weighted(5, fc.record({ do: fc.constant('answer'), tab, ending })),
  weighted(4, fc.record({ do: fc.constant('wait'), seconds: fc.constantFrom(1, 6, 16, 61) })),
  weighted(7, anywhere('read')),
  weighted(3, anywhere('approve', 'reject', 'toggle-list', 'toggle-list', 'kill-worker', 'kill-browser')),
);
const site = fc.record({ isAdded: fc.boolean(), byForm: fc.boolean(), hasReview: fc.boolean() });
const steps = fc.array(step, { minLength: 20, maxLength: 60, size: 'max' }).map((each) => each.flat());

function check(holds: boolean, rule: string) {
  if (!holds) throw new Error(rule);
}

function checkAlways(world: World) {
  const { attempts } = world.background;
  const postOf = (attempt) => world.posts.find(({ id }) => id === attempt.post?.id);
  check(
    TITLES.every((text) => world.copies(text).length <= 1),
    'a duplicate',
  );
  check(
    [...attempts.values()].every((attempt) => attempt.state !== 'confirmed' || postOf(attempt)?.state === 'live'),
    'confirmed with no live post',
  );
  check(!world.hasBlockedRightful, 'a rightful publish was blocked');
}

/** Then all goes well again. */
function checkInTheEnd(world: World) {
  world.isListBroken = false;
  for (const each of [2, 3]) world.take({ do: 'close', tab: each });
  // The first tab stays, with whatever blocks it has gathered.
  for (const action of ['send', 'send-late', 'answer', 'answer']) world.take({ do: action, tab: 1, ending: 'lost' });
  for (const seconds of [61, 61, 1_000]) {
    world.take({ do: 'wait', seconds });
    world.settle();
  }
  checkAlways(world);
  const attempts = [...world.background.attempts.values()];
  check(
    attempts.every(({ state }) => !state.startsWith('submit')),
    'a lock that never lifts',
  );
  const isKnown = (text: string) =>
    attempts.some((each) => each.title === text && ['confirmed', 'in-review', 'unconfirmed'].includes(each.state));
  check(
    TITLES.every((text) => world.copies(text).length === 0 || isKnown(text)),
    'a stored post that is neither confirmed nor flagged',
  );

  const free = TITLES.find((text) => !world.posts.some((post) => post.title === text) && !isKnown(text)) ?? 'Gamma';
  for (const action of ['reopen', 'wait', 'press', 'send', 'store']) {
    world.take({ do: action, tab: 1, title: free, seconds: 61 });
    world.settle();
  }
  check(world.copies(free).length === 1, 'a rightful publish was blocked');
}

function play(kind: SiteKind, interleaving: object[], logic: Logic) {
  const world = new World(kind, logic);
  for (const each of [1, 2]) world.take({ do: 'open', tab: each, title: TITLES[0] });
  world.settle();
  for (const each of interleaving) {
    world.take(each);
    checkAlways(world);
  }
  checkInTheEnd(world);
  return world;
}

const TIMEOUT = { timeout: 3_600_000 };

test('no interleaving makes a duplicate, confirms wrongly, loses a post or blocks a rightful one', TIMEOUT, () => {
  const reached = new Set<string>();
  const property = fc.property(site, steps, (kind, interleaving) => {
    const { met, background } = play(kind, interleaving, SOUND);
    for (const each of [...met, ...[...background.attempts.values()].map(({ state }) => state)]) reached.add(each);
  });
  fc.assert(property, { seed: 2027, numRuns: process.env.npm_lifecycle_event === 'model' ? 20_000 : 1_500 });
  const states = ['confirmed', 'failed', 'in-review', 'not-sent', 'rejected', 'released', 'unconfirmed'];
  expect([...reached]).toEqual(
    expect.arrayContaining([...states, 'recall', 'request blocked', 'sent again', 'write stopped']),
  );
});

const withEffects = (change: (effect) => object | []): Partial<Logic> => ({
  guard(...args) {
    const { state, effects } = SOUND.guard(...args);
    return { state, effects: effects.flatMap(change) };
  },
});
const confirmingOn = (isEnough: (event) => boolean): Partial<Logic> => ({
  advance(attempt, event, now) {
    const next = SOUND.advance(attempt, event, now);
    return isEnough(event) ? { ...next, attempt: { ...next.attempt, state: 'confirmed' } } : next;
  },
});
const DUPLICATE_OR_LOST = /a duplicate|neither confirmed nor flagged/;

test.each<[string, Partial<Logic>, RegExp]>([
  ['the duplicate gate always allows', { blockingPost: () => undefined }, /a duplicate/],
  [
    'a post in review does not count',
    {
      blockingPost: (draft, posts) =>
        SOUND.blockingPost(
          draft,
          posts.filter(({ state }) => state === 'live'),
        ),
    },
    /a duplicate/,
  ],
  ['an unknown list is an empty one', { readList: (rows = []) => rows }, DUPLICATE_OR_LOST],
  ['HTTP 200 confirms', confirmingOn(({ status }) => status === 200), /confirmed with no live post/],
  ['a post in review is confirmed', confirmingOn(({ finding }) => finding?.kind === 'found'), /no live post/],
  [
    'a request lost with the worker was not sent',
    withEffects((effect) => (effect.event?.type === 'unwatched' ? [] : effect)),
    DUPLICATE_OR_LOST,
  ],
  ['nothing is blocked', withEffects((effect) => (effect.type === 'block' ? [] : effect)), /a duplicate/],
  [
    'a block never lifts',
    withEffects((effect) => (effect.type === 'block' && effect.blocks.length === 0 ? [] : effect)),
    /rightful publish was blocked/,
  ],
])('the check fails where %s', TIMEOUT, (_, broken, rule) => {
  const property = fc.property(site, steps, (kind, interleaving) => {
    play(kind, interleaving, { ...SOUND, ...broken });
  });
  const { errorInstance } = fc.check(property, { seed: 2027, numRuns: 20_000, endOnFailure: true });
  expect(errorInstance).toMatchObject({ message: expect.stringMatching(rule) });
});
