import { describe, expect, test } from 'vitest';
import { carries, readWrite } from '@/publish/model/carrying';
import { Ledger } from '@/publish/model/ledger';
import { isOtherText, toDraftText } from '@/publish/model/letters';
import { readReplyText } from '@/publish/model/replies';

const TITLE = 'Осень & 秋天';
const BODY = 'The leaves came down early this year, "all at once".\n\nNobody had raked them by Sunday.';
const text = toDraftText(TITLE, [BODY]);
const post = (body, path = '/posts', method = 'POST') => ({ method, url: `https://site.example${path}`, body });
const json = (fields, ...rest) => post(JSON.stringify(fields), ...rest);

describe('whether a write carries the draft', () => {
  const html = `<p>${BODY.replaceAll('"', '&quot;').replace('early', '<b>early</b>').replace('\n\n', '</p><p>')}</p>`;
  test.each([
    ['JSON with escapes', post(JSON.stringify({ a: TITLE, b: BODY }).replace('秋', '\\u79cb'))],
    ['a form', post(String(new URLSearchParams({ a: TITLE, b: BODY })))],
    ['HTML', json({ html })],
    ['JSON inside a field', post([['variables', JSON.stringify({ input: { body: BODY } })]])],
    ['an editor’s tree', json({ doc: BODY.split('\n\n').map((line) => ({ type: 'paragraph', text: line })) })],
    ['Base64', json({ content: Buffer.from(BODY).toString('base64') })],
  ])('yes, as %s', (_name, write) => expect(carries(readWrite(write), text)).toBe(true));

  test.each([
    ['the title alone', json({ suggest: TITLE })],
    ['another text', json({ title: TITLE, body: 'Something else altogether, and about as long as the other one.' })],
    ['a file', post(undefined)],
  ])('no: %s', (_name, write) => expect(carries(readWrite(write), text)).toBe(false));
});

test('the way of a write is its switches and its operation, never its text, ids or tokens', () => {
  const way = (fields, path?) => readWrite(json({ title: 'a', status: 'publish', nonce: 'abc', ...fields }, path)).way;
  expect(way({ title: 'b', nonce: 'xyz' })).toBe(way({}));
  expect(way({}, '/posts/1')).toBe(way({}, '/posts/2'));
  expect(way({ status: 'draft' })).not.toBe(way({}));
  expect(way({ query: 'mutation A { like }' })).not.toBe(way({ query: 'mutation A { create }' }));
});

test.each([
  ['a read in GraphQL', json({ query: 'query Find($text: String) { posts }' }), /search/],
  ['a write in GraphQL', json({ query: 'mutation A { reply }' }, '/graphql'), /^graphql reply\s*$/],
  ['a flag', json({ is_draft: true, format: 'markdown' }), /^posts\s+\.is_draft\s*$/],
  ['the end of its address', json({}, '/drafts/12/publish'), /^publish\s*$/],
])('the purpose of a write, by %s', (_name, write, purpose) => expect(readWrite(write).purpose).toMatch(purpose));

test.each([
  ['an emptied form', '', '', false],
  ['a new title', 'Winter', BODY, false],
  ['a new body', TITLE, 'Snow.', false],
  ['both, lightly edited', `${TITLE} 2`, `${BODY} Still.`, false],
  ['another post', 'Winter', 'Snow.', true],
])('%s is another text: %s', (_name, title, body, expected) =>
  expect(isOtherText(toDraftText(title, [body]), text)).toBe(expected),
);

test.each([
  ['{"id":7,"message":"Error handling in Go"}', { id: '7' }],
  ['{"data":{"createPost":{"post":{"id":"7"}}}}', { id: '7' }],
  ['{"success":true,"message":"Your post must be approved"}', {}],
  ['{"code":0,"msg":"ok"}', {}],
  ['{"ok":false}', { outcome: 'refused' }],
  ['{"errors":[{"message":"Too long"}],"data":null}', { outcome: 'complaint' }],
  ['{"message":"Çok uzun"}', { outcome: 'complaint' }],
  ['<form><textarea name="body">The text</textarea></form>', { outcome: 'complaint' }],
  ['<form><textarea name="body"></textarea></form>', {}],
  ['Error', {}],
])('the reply %s', (reply, expected) => expect(readReplyText(reply)).toEqual(expected));

describe('an editor’s writes', () => {
  const publish = json({ title: TITLE, body: BODY, status: 'publish' });
  const save = json({ title: TITLE, body: BODY, status: 'draft' });

  /** A step is a press, a write, or the status and body of the reply to the write before it. */
  function rolesOf(steps, attempt = {}, shown = undefined) {
    const ledger = new Ledger();
    const request = { id: '' };
    const attemptOf = () => ({ state: 'submitted', request, ...attempt });
    const facts = { text, itemIds: [], attemptOf, question: () => shown };
    return steps.flatMap((step, at) => {
      if (step === 'press') ledger.press(`a${at}`, text);
      else if (Array.isArray(step)) ledger.answer(`w${at - 1}`, step[0], step[1] ?? {});
      else {
        const { role } = ledger.enter({ ...step, ...readWrite(step), id: `w${at}` }, facts);
        if (role === 'publish') request.id = `w${at}`;
        return role;
      }
      return [];
    });
  }
  const byId = json({ draft: 8841 });

  test.each([
    ['an autosave is never the publish', [save, 'press', save, publish, save], ['save', 'save', 'publish', 'save']],
    ['an upload comes first', ['press', post(undefined, '/files'), publish], ['prelude', 'publish']],
    ['two presses that both send late', ['press', 'press', publish, publish], ['publish', 'repeat']],
    ['the page’s own retry', ['press', publish, [504], publish], ['publish', 'repeat']],
    ['a retry after a refusal', ['press', publish, [401], publish], ['publish', 'publish']],
    ['an autosave that comes first after a refusal', ['press', publish, [422], save], ['publish', 'save']],
    [
      'the same where both go to the form’s own address',
      ['press', { ...publish, own: 'address' }, [422], { ...save, own: 'address' }],
      ['publish', 'save'],
    ],
    [
      'a save and a publish by id, at the form’s own address',
      ['press', save, [200, { id: '8841' }], { ...byId, own: 'address' }, [502], byId],
      ['publish', 'publish', 'repeat'],
    ],
    [
      'an autosave that left just before the press',
      ['press', { ...save, hasLeft: true }, publish],
      ['save', 'publish'],
    ],
    ['a like at the same address', ['press', publish, json({ like: 1 })], ['publish', 'other']],
    [
      'a publish that only names the draft',
      [save, [200, { id: '8841' }], 'press', byId, [502], byId],
      ['save', 'publish', 'repeat'],
    ],
  ])('%s', (_name, steps, roles) => expect(rolesOf(steps)).toEqual(roles));

  test('the same write goes again only once the site has asked for a step, or the lock was lifted', () => {
    const twice = ['press', publish, [200], publish];
    expect(rolesOf(twice, { asked: 'correction' })).toEqual(['publish', 'repeat']);
    expect(rolesOf(twice, { asked: 'step' })).toEqual(['publish', 'publish']);
    expect(rolesOf(twice, { state: 'released' })).toEqual(['publish', 'publish']);
    expect(rolesOf([...twice, [502], publish], { asked: 'step' })).toEqual(['publish', 'publish', 'repeat']);
  });

  test('a question that the page shows counts before the attempt knows of it, for one answer', () => {
    const twice = ['press', publish, [200], publish];
    expect(rolesOf([...twice, [200], publish], {}, 'step')).toEqual(['publish', 'publish', 'repeat']);
    expect(rolesOf(['press', publish, publish], {}, 'step')).toEqual(['publish', 'repeat']);
    expect(rolesOf(twice, { state: 'confirmed' }, 'step')).toEqual(['publish', 'repeat']);
  });

  test.each([
    [200, 200, { status: 200 }],
    [422, 200, { status: 200, outcome: 'complaint' }],
    [200, 504, { status: 504 }],
  ])('two writes that leave together, answered %i and %i, count as one', (first, second, expected) => {
    const ledger = new Ledger();
    ledger.press('a', text);
    for (const [id, write] of Object.entries({ publish, save }))
      ledger.enter({ ...write, ...readWrite(write), id }, { text, itemIds: [], attemptOf: () => undefined });
    expect(ledger.answer('publish', first, {})).toBeUndefined();
    expect(ledger.answer('save', second, {})).toEqual({ attemptId: 'a', id: 'publish', ...expected });
  });
});
