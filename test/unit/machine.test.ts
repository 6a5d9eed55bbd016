import { describe, expect, test } from 'vitest';
import { toPost } from '@/core/identity';
import { advance, begin } from '@/publish/model/attempt';
import { isPostOf } from '@/publish/model/gates';

const T = 1_800_000_000_000;
const owner = { platform: 'p', account: 'a' };
const press = {
  ...owner,
  id: '1',
  editorId: 'e',
  editorUrl: 'https://p/new',
  openedAt: T,
  pressedAt: T,
  title: 'Title',
  body: '',
};
const post = (row = {}, now = T + 1) =>
  toPost({ id: '9', title: 'Title', url: 'u', state: 'live', ...row }, { ...owner, source: 'platform', now });

const request = { type: 'request', id: 'r', url: 'https://p/publish' };
const reply = (status) => ({ type: 'reply', status });
const absent = { kind: 'absent' };
const unreadable = { kind: 'unreadable', problem: 'signed-out' };
const read = (finding, type = 'read') => ({ type, finding });
const stillDraft = { kind: 'absent', byId: true };
const said = (isError) => ({ type: 'page-said', text: 'words', isError });
const asked = (what) => ({ type: 'asked', for: what });

/** Plays events; a number lets that many seconds pass. */
function play(steps, start = {}) {
  let now = T;
  let { attempt, effects } = begin({ ...press, ...start });
  const audit = effects.map(({ row }) => row);
  for (const step of steps) {
    if (typeof step === 'number') now += step * 1_000;
    else {
      ({ attempt, effects } = advance(attempt, { startedAt: now, ...step }, now));
      audit.push(...effects.flatMap(({ row }) => row ?? []));
    }
  }
  return { ...attempt, audit, now };
}

describe('where an attempt ends', () => {
  test.each([
    [
      'a success reply alone confirms nothing',
      [request, reply(200), { type: 'left' }, { type: 'landed', url: 'x' }],
      'submitted',
    ],
    ['a read confirms', [request, reply(504), read({ kind: 'found', post: post() })], 'confirmed'],
    ['no evidence in time', [request, reply(200), 15, read(absent)], 'unconfirmed'],
    ['a 5xx is unknown, whatever the page says', [request, reply(500), said(true), 15, read(absent)], 'unconfirmed'],
    ['a lost connection is unknown', [request, reply(0), 15, read(absent)], 'unconfirmed'],
    ['a 409 is unknown', [request, reply(409), read(absent)], 'submitted'],
    ['a 422 is a refusal', [request, reply(422), read(unreadable)], 'failed'],
    ['a reply whose body says no', [request, { ...reply(200), refused: true }, read(unreadable)], 'failed'],
    ['words on the page open no lock', [request, reply(200), said(true), 2, read(absent)], 'submitted'],
    ['the platform still has it as a draft', [request, reply(200), said(false), 2, read(stillDraft)], 'failed'],
    ['the platform may not have stored it yet', [request, reply(200), said(true), read(stillDraft)], 'submitted'],
    ['a step keeps the lock, and waits', [request, reply(200), asked('step'), 600, read(absent)], 'submitted'],
    ['a step that nobody takes', [request, reply(200), asked('step'), 900, read(absent)], 'unconfirmed'],
    ['a correction takes over', [request, reply(200), asked('correction'), { type: 'superseded' }], 'released'],
    [
      'a form after a 502 asks nothing',
      [request, reply(502), asked('correction'), { type: 'superseded' }],
      'submitted',
    ],
    [
      'a refused step says nothing of the request before it',
      [request, reply(200), { ...request, id: 's', further: true }, reply(422), read(absent)],
      'submitted',
    ],
    [
      'a refused post that shows up',
      [request, reply(403), read(absent), read({ kind: 'found', post: post() })],
      'confirmed',
    ],
    ['no request', [{ type: 'silent' }], 'not-sent'],
    ['a late request', [{ type: 'silent' }, request], 'submitted'],
    ['a request before the page’s timer', [request, { type: 'silent' }], 'submitted'],
    ['a crash before any request was seen', [{ type: 'interrupted' }], 'submitted'],
    [
      'a worker that was down after the press',
      [{ type: 'unwatched', why: 'restart' }, { type: 'silent' }],
      'submitted',
    ],
    ['a review', [request, read({ kind: 'found', post: post({ state: 'in-review' }) }), 20, read(absent)], 'in-review'],
    ['a rejection', [request, read({ kind: 'found', post: post({ state: 'rejected' }) })], 'rejected'],
  ])('%s', (_name, steps, state) => {
    const ended = play(steps);
    expect(ended.state).toBe(state);
    expect(ended.audit.length).toBeGreaterThan(1);
  });
});

describe('the retry gate', () => {
  const unconfirmed = (status) => [request, ...(status === undefined ? [] : [reply(status)]), 15, read(absent)];
  test.each([
    ['opens after a clean read', [...unconfirmed(200), read(absent, 'retry')], 'released', 'retry-gate'],
    ['is shut by an unreadable list', [...unconfirmed(200), read(unreadable, 'retry')], 'unconfirmed', 'unreadable'],
    [
      'is shut while the request is in flight',
      [...unconfirmed(), 600, read(absent, 'retry')],
      'unconfirmed',
      'in-flight',
    ],
    [
      'is shut while a gateway error settles',
      [...unconfirmed(504), 44, read(absent, 'retry')],
      'unconfirmed',
      'settling',
    ],
    [
      'is shut for a request that was never seen',
      [{ type: 'unwatched', why: 'restart' }, 600, read(absent, 'retry')],
      'unconfirmed',
      'unseen',
    ],
    ['opens once it has settled', [...unconfirmed(504), 45, read(absent, 'retry')], 'released', 'retry-gate'],
    [
      'confirms a post that is there',
      [...unconfirmed(200), read({ kind: 'found', post: post() }, 'retry')],
      'confirmed',
      'own-page',
    ],
  ])('%s', (_name, steps, state, note) => {
    const { audit, ...attempt } = play(steps);
    expect([attempt.state, audit.at(-1).note]).toEqual([state, note]);
  });

  test('opens only once', () => {
    expect(play([...unconfirmed(200), read(absent, 'retry')], { isRetry: true }).audit.at(-1).note).toBe('used');
  });
});

test('read-backs start with the reply, back off and come to an end', () => {
  let attempt = play([request, reply(200)]);
  const seconds = [];
  for (let at = attempt.nextReadAt; at !== undefined; at = attempt.nextReadAt) {
    seconds.push((at - T) / 1_000);
    attempt = advance(attempt, { ...read(absent), startedAt: at }, at).attempt;
  }
  expect(seconds).toEqual([0, 0.5, 1.5, 3.5, 7.5, 15, 30, 60, 120, 300, 900, 3_600, 10_800, 28_800, 86_400]);
});

describe('evidence', () => {
  const attempt = play([request]);
  const withBaseline = { ...attempt, baselineAt: T - 1_000 };
  const DAY = 86_400_000;
  test.each([
    ['a new row', withBaseline, post(), true],
    ['a row that was known before the press', withBaseline, post({}, T - 1), false],
    ['an older post, seen for the first time', withBaseline, post({ publishedAt: T - DAY }), false],
    ['an undated row in a list never read before', attempt, post(), false],
    ['a row of this minute in a list never read before', attempt, post({ publishedAt: T }), true],
    ['a draft or a deleted row', withBaseline, post({ state: 'gone' }), false],
    ['the rejection of an earlier try', withBaseline, post({ state: 'rejected', publishedAt: T - 20_000 }), false],
    ['a longer title', withBaseline, post({ title: 'Title, part two' }), false],
    ['another account’s row', withBaseline, { ...post(), account: 'b' }, false],
    ['another press’s post', withBaseline, { ...post(), attemptId: '2' }, false],
    [
      'the same draft under a changed title',
      { ...attempt, draftId: 'd' },
      post({ title: 'Other', draftId: 'd' }),
      true,
    ],
  ])('%s', (_name, pressed, candidate, expected) => expect(isPostOf(pressed, candidate)).toBe(expected));
});

test('a clock that is set back keeps the reads coming, and the new post counts', () => {
  const attempt = play([request, -3_600, reply(200), read(absent)]);
  expect(attempt.nextReadAt - attempt.now).toBe(500);
  expect(isPostOf(attempt, post({ publishedAt: attempt.now }, attempt.now))).toBe(true);
});

test('a quiet attempt leaves no audit row, and ends with its normal reply', () => {
  expect(play([request, reply(302)], { quiet: true })).toMatchObject({ state: 'sent', audit: [] });
  expect(play([request, reply(504), 15, read(unreadable)], { quiet: true }).state).toBe('unconfirmed');
});

test.each([
  [200, 'sent'],
  [422, 'failed'],
  [504, 'submitted'],
])('a comment’s reply of %i means %s, whether it is reported before or after the next page', (status, state) => {
  const [form, left] = [{ ...request, isForm: true }, { type: 'left' }];
  const orders = [
    [form, reply(status), left],
    [form, left, reply(status)],
  ];
  expect(orders.map((steps) => play(steps, { quiet: true }).state)).toEqual([state, state]);
});
