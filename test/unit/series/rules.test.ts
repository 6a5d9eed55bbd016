import { describe, expect, test } from 'vitest';
import { daysOf } from '@/features/series/model/calendar';
import { choose, reserveDays } from '@/features/series/model/choice';
import { statusOn } from '@/features/series/model/day-status';
import { faultOf, formatOutline, parseOutline } from '@/features/series/model/form';
import { isHeld, ruleFailures, signatureOf } from '@/features/series/model/rules';
import { agreesWithOutline, isTitleOf } from '@/features/series/model/titles';
import { at, HOUR, sampleFacts, samplePost, sampleSeries } from './sample';

const [, DAY_2] = daysOf(sampleSeries());

describe('the calendar', () => {
  test("runs in the series' zone, and counts the deadline's whole minute", () => {
    expect(DAY_2).toMatchObject({ number: 2, date: '2026-09-16', runAt: at(2, '20:00'), deadlineAt: at(3, '00:00') });
  });

  test('follows daylight saving time', () => {
    const days = daysOf(sampleSeries({ zone: 'America/New_York', start: '2026-10-31', length: 3 }));
    expect(days.map(({ opensAt, endsAt }) => (endsAt - opensAt) / HOUR)).toEqual([24, 25, 24]);
    expect(days.map(({ runAt }) => new Date(runAt).getUTCHours())).toEqual([0, 1, 1]);
  });
});

describe('titles', () => {
  const series = sampleSeries({ outline: ['Day 0: 前言', '閉包', 'D3 charts'], marker: '【鐵人賽】' });
  test.each([
    ['[Day 00] 前言', 1, true],
    ['Day 1: 前言', 1, false],
    ['前言', 1, false],
    ['第 2 天：閉包', 2, true],
    ['ＤＡＹ２ - 閉包', 2, true],
    ['Day 22: 閉包', 2, false],
    ['閉包（下）', 2, false],
    ['Day 3: D3 charts', 3, true],
    ['', 4, false],
  ])('%s on day %i agrees: %s', (title, day, agrees) => {
    expect(agreesWithOutline(series, title, day)).toBe(agrees);
  });

  test('the outline and the marker say what belongs', () => {
    expect(['閉包', '【鐵人賽】其他', '其他'].map((title) => isTitleOf(series, title))).toEqual([true, true, false]);
  });
});

describe('a day', () => {
  const stateWith = (post, changes = {}) =>
    statusOn(sampleFacts({ posts: [post], ...changes }), DAY_2, at(3, '01:00')).state;
  const title = 'Day 2: topic 2';

  test.each([
    ['a post dated on it', samplePost(title, at(2, '23:59:59')), 'confirmed'],
    ['a post dated a second late', samplePost(title, at(3, '00:00')), 'missed'],
    ['a post outside the series', samplePost('Holiday', at(2, '12:00')), 'missed'],
    ['a post in review', samplePost(title, at(2, '12:00'), { state: 'in-review' }), 'unconfirmed'],
    ['a deleted post', samplePost(title, at(2, '12:00'), { state: 'gone' }), 'missed'],
    ['a post without a date', { ...samplePost(title, undefined), at: at(2, '12:00') }, 'missed'],
    ['an imported title', { ...samplePost(title, at(2, '12:00')), source: 'import' }, 'missed'],
  ])('with %s', (_, post, state) => expect(stateWith(post)).toBe(state));

  test("is covered by its own reserve, and not filled by another series' draft", () => {
    const post = samplePost(title, at(2, '12:00'), { draftId: 'd' });
    expect(stateWith(post, { entries: [{ id: 'd', seriesId: 's', role: 'reserve' }] })).toBe('reserve');
    expect(stateWith(post, { entries: [{ id: 'd', seriesId: 'other', role: 'queued' }] })).toBe('missed');
  });
});

describe('the choice of a draft', () => {
  const entries = [
    { id: 'late', seriesId: 's', role: 'reserve', order: 3 },
    { id: 'used', seriesId: 's', role: 'reserve', order: 1, usedOn: '2026-09-15' },
    { id: 'early', seriesId: 's', role: 'reserve', order: 2 },
  ];
  const spare = entries.map(({ id }) => ({ id, title: id }));
  const chosen = (titles: string[], more = []) =>
    choose(sampleFacts({ entries: [...entries, ...more] }), DAY_2, [
      ...spare,
      ...titles.map((title, id) => ({ id: `${id}`, title })),
    ]);

  test('takes the queue before the outline, and reserves in order only for an empty day', () => {
    const queued = { id: '1', seriesId: 's', role: 'queued', day: 2 };
    expect(chosen(['Day 2: topic 2', 'Mine'], [queued])).toMatchObject({ draft: { title: 'Mine' } });
    expect(chosen(['Day 3: topic 3'])).toMatchObject({ kind: 'none', reserves: [{ id: 'early' }, { id: 'late' }] });
    expect(chosen(['Day 2: topic 2', '[Day 2] topic 2'])).toEqual({ kind: 'ambiguous' });
    expect(chosen(['Day 2: something else'])).toEqual({ kind: 'unqueued' });
    expect(chosen(['Day 3: topic 2'])).toEqual({ kind: 'unqueued' });
  });

  test('a reserve is kept if its presses sent nothing, and spent if one may have', () => {
    const after = (...states: string[]) =>
      sampleFacts({
        entries,
        presses: states.map((state) => ({ date: '2026-09-15', attempt: { draftId: 'used', state } })),
      });
    expect(choose(after('not-sent'), DAY_2, spare).reserves[0].id).toBe('used');
    expect([reserveDays(after('not-sent')), reserveDays(after('not-sent', 'unconfirmed'))]).toEqual([3, 2]);
  });

  test('a reserve that is used, gone or in quarantine covers no day', () => {
    const facts = sampleFacts({ entries });
    expect(reserveDays(facts)).toBe(2);
    facts.progress.missing = ['late'];
    expect(reserveDays(facts)).toBe(1);
    facts.quarantined = [{ id: 'early', failures: [{ rule: 'secret' }] }];
    expect(reserveDays(facts)).toBe(0);
  });
});

describe('rules', () => {
  const series = sampleSeries({ rules: { bytes: 5_000, cjk: 1_500, outline: true, repeat: true } });
  const draft = { title: 'Other', measures: { fingerprint: 'f', bytes: 2_469, cjk: 823 }, repeatsDay: 1 };

  test('each failure has its measure, and a reserve is spared only the outline', () => {
    expect(ruleFailures(series, DAY_2, draft)).toEqual([
      { rule: 'bytes', measured: 2_469, needed: 5_000 },
      { rule: 'cjk', measured: 823, needed: 1_500 },
      { rule: 'outline', expected: 'Day 2: topic 2' },
      { rule: 'repeat', day: 1 },
    ]);
    expect(ruleFailures(series, DAY_2, { ...draft, isReserve: true }).map(({ rule }) => rule)).toEqual([
      'bytes',
      'cjk',
      'repeat',
    ]);
  });

  test('queueing a draft for the day settles its title', () => {
    expect(ruleFailures(series, DAY_2, { ...draft, isQueued: true }).map(({ rule }) => rule)).not.toContain('outline');
  });

  test('a schedule never publishes a blank body', () => {
    const blank = { title: 'Day 2: topic 2', measures: { fingerprint: '', bytes: 1, cjk: 0 }, bySchedule: true };
    expect(ruleFailures(sampleSeries(), DAY_2, blank)).toEqual([{ rule: 'bytes', measured: 0, needed: 1 }]);
  });

  test('a release does not cover a further secret', () => {
    const hit = (line: number) => ({ rule: 'secret', hit: { kind: 'Token', line, masked: '••••' } });
    const released = signatureOf([hit(1)]);
    expect([[hit(1)], [hit(1), hit(9)], []].map((failures) => isHeld({ failures, released }))).toEqual([
      false,
      true,
      false,
    ]);
  });
});

describe('the form', () => {
  test.each([
    ['\ufeffOne\r\n\r\n Two \r\n', ['One', 'Two']],
    ['1. One\n2) Two', ['One', 'Two']],
    ['1\tOne\n2\tTwo', ['One', 'Two']],
    ['- One\n-\n* Three', ['One', '', 'Three']],
    ['1.5 times faster\n2. Two', ['1.5 times faster', '2. Two']],
  ])('reads the outline %j', (text, outline) => {
    expect(parseOutline(text)).toEqual(outline);
    expect(parseOutline(formatOutline(outline))).toEqual(outline);
  });

  test.each([
    [{}, undefined],
    [{ zone: 'Mars/Olympus' }, { fault: 'field', field: 'zone' }],
    [{ start: '2026-02-30' }, { fault: 'field', field: 'start' }],
    [{ length: 367 }, { fault: 'field', field: 'length' }],
    [{ length: 29 }, { fault: 'outline-long', lines: 30 }],
    [{ outline: ['A', '', '', 'ａ'] }, { fault: 'outline-twice', days: [1, 4] }],
    [{ outline: [] }, { fault: 'unrecognisable' }],
    [{ deadline: '20:10' }, { fault: 'times' }],
  ])('judges %j', (changes, fault) => expect(faultOf(sampleSeries(changes), true)).toEqual(fault));
});
