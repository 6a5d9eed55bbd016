import { describe, expect, test } from 'vitest';
import { readWrite } from '@/publish/model/carrying';
import { countCopies } from '@/publish/model/copies';
import { lettersOf } from '@/publish/model/letters';
import { PLAIN_ENTER, ShortLedger } from '@/publish/model/short-posts';

const LONG = 'I tried this on a second machine, and it failed in the same way.';

/** Steps: `type TEXT`, `press [CONTROL]`, `send [TEXT]`, `tick` (another field), or a reply's status. */
function play(steps: (string | number)[], { recent = [], isServed = false } = {}) {
  const ledger = new ShortLedger<string>();
  const facts = { now: 0, place: '/t/7', recent, attemptOf: (id) => recent.find((each) => each.id === id) };
  const results: string[] = [];
  const keys = [];
  let [text, isTyped, lastSent] = [LONG, false, ''];
  for (const [at, step] of steps.entries()) {
    const [act, given] = String(step).split(/ (.*)/s);
    if (typeof step === 'number') ledger.answer(lastSent, { status: step });
    else if (act === 'tick') ledger.noteTouched();
    else if (act === 'type') {
      [text, isTyped] = [given, true];
      ledger.noteWritten('box', () => lettersOf(text));
    } else if (act === 'press') {
      const letters = lettersOf(text);
      if (ledger.repeatedBy('box', letters, given, facts)) results.push('press stopped');
      else ledger.press({ box: 'box', letters, body: text, isTyped, isServed }, given, 0);
    } else {
      const body = JSON.stringify({ text: given ?? text, token: `t${at}` });
      const write = readWrite({ method: 'POST', url: 'https://site.example/reply', body }, ledger.letters);
      const role = ledger.roleOf(write, facts);
      results.push(role?.role ?? 'other');
      if (role?.role !== 'post') continue;
      lastSent = `w${at}`;
      keys.push(role.key);
      ledger.noteSent(role, write.way, lastSent, 0);
    }
  }
  return { results, keys };
}

test.each([
  ['the same control', ['type ok', 'press', 'send', 'press'], ['post', 'press stopped']],
  ['another control', ['type ok', 'press', 'send', 200, 'press other', 'send'], ['post', 'repeat']],
  ['presses that all send late', ['press', 'press', 'send', 200, 'send'], ['post', 'repeat']],
  ['the page’s own retry', ['press', 'send', 504, 'send'], ['post', 'repeat']],
  ['a try after a refusal', ['press', 'send', 429, 'press', 'send'], ['post', 'post']],
  ['a word typed again', ['type ok', 'press', 'send', 'type ok', 'press', 'send'], ['post', 'post']],
  ['two equal lines in a queue', ['type ok', 'press', 'type ok', 'press', 'send', 'send'], ['post', 'post']],
  ['a comment pasted again', ['press', 'send', 200, `type ${LONG}`, 'press', 'send'], ['post', 'repeat']],
  [
    'the same comment after another',
    ['press', 'send', 200, 'type ok', 'press', 'send', 200, `type ${LONG}`, 'press', 'send'],
    ['post', 'post', 'post'],
  ],
  ['a field changed, and nothing that is sent', ['press', 'send', 200, 'tick', 'press', 'send'], ['post', 'repeat']],
  ['an Enter that began a line', ['type one', `press ${PLAIN_ENTER}`, 'type one two', 'send one'], ['other']],
  ['a short text inside another word', ['type ok', 'press', 'send token'], ['other']],
])('%s', (_name, steps, results) => expect(play(steps).results).toEqual(results));

test('a text that the site filled in may be saved again, but not while its result is unknown', () => {
  expect(play(['press', 'send', 200, 'press', 'send'], { isServed: true }).results).toEqual(['post', 'post']);
  expect(play(['press', 'send', 'press'], { isServed: true }).results).toEqual(['post', 'press stopped']);
});

describe('on another page, an earlier equal post', () => {
  const [key] = play(['press', 'send']).keys;
  const other = { id: 'b', body: 'other', state: 'sent' };
  test.each([
    ['stops it', [{ state: 'sent' }], 'repeat'],
    ['does not after another post', [other, { state: 'sent' }], 'post'],
    ['does, if it is in doubt', [other, { state: 'unconfirmed' }], 'repeat'],
    ['does not if it went elsewhere', [{ state: 'sent', inputs: 'other', reply: { status: 200 } }], 'post'],
    [
      'does after an error, whatever else has changed',
      [{ state: 'confirmed', inputs: 'other', reply: { status: 504 } }],
      'repeat',
    ],
    ['does if it was sent as an article', [{ state: 'submitted', quiet: undefined, body: LONG }], 'repeat'],
    ['does not once it is released', [{ state: 'released' }], 'post'],
  ])('%s', (_name, earlier, role) => {
    const recent = earlier.map((each) => ({ id: 'a', quiet: true, ...key, ...each }));
    expect(play(['press', 'send'], { recent }).results).toEqual([role]);
  });
});

test.each([
  [
    'a long text in Markdown',
    'Please see **the [second chapter](https://x.example/a/b)** for it',
    ['Please see ', 'the ', 'second chapter', ' for it'],
    1,
  ],
  ['two copies', LONG, [LONG, 'Thanks', LONG], 2],
  ['a text that shares its start', LONG, ['I tried this on a laptop, where all went well.'], 0],
  ['a word in a sentence', 'ok', ['That is ok with me'], 0],
  ['a chat’s line', 'ok', ['alice: ok', 'OK!'], 2],
  ['an emoji', '👍', ['👍', '👎'], 1],
])('copies of %s', (_name, source, nodes, count) => expect(countCopies(nodes, source)).toBe(count));
