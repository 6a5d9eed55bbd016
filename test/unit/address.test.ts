import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holdsToken, storedAddress, withStoredAddresses } from '../../core/address';

const SITE = 'https://site.example';
const HEX = '9f86d081884c7d659a2feaa0c55ad015';

test.each([
  '',
  '/?p=12',
  '/wp-admin/post.php?post=1&action=edit',
  '/?p=12&preview=true',
  '/viewtopic.php?f=2&t=5#p17',
  '/forum.php?mod=viewthread&tid=8841234',
  '/index.php?topic=12.msg34#msg34',
  '/index.php?action=post;board=1.0',
  '/index.php?threads/a-title.12/',
  '/index.php?title=Talk:Page_name#Section_heading',
  '/index.php?title=%E9%A6%96%E9%A1%B5#IPv6_and_OAuth2',
  '/index.php?title=%CA%D7%D2%B3',
  '/doku.php?id=wiki:start',
  '/lesen.php?beitrag=52',
  '/#/route/12',
  '/#!/posts/3f2b8c1e-77aa-4c0d-9b1e-0a1b2c3d4e5f?page=2',
  '/new/note-manager#65a1b2c3d4e5f60718293a4b',
  `/forumpost/${HEX}`,
  `/tktview?name=${HEX}`,
  '/@alice/a-title',
])('%s is kept as it is', (rest) => {
  expect(storedAddress(SITE + rest)).toBe(SITE + rest);
});

test.each([
  [`/a;jsessionid=${HEX}?id=5`, '/a?id=5'],
  ['/(S(lit3py55t21z5v55vlm25s55))/a.aspx', '/a.aspx'],
  [`/viewtopic.php?sid=${HEX}&t=5`, '/viewtopic.php?t=5'],
  [`/index.php?PHPSESSID=${HEX};topic=12.0`, '/index.php?topic=12.0'],
  ['/post.php?post=12&_wpnonce=1234567890&message=1', '/post.php?post=12'],
  ['/a?sid=42&session_id=42&otp=4821&token=word&csrf=a', '/a'],
  ['/pay/callback?do=1', '/pay/callback'],
  ['/a?id=5&action=delete&success', '/a?id=5'],
  [`/a?t=${HEX}&unheard=${HEX}&${HEX}`, '/a'],
  [`/a?title=${encodeURIComponent('/b?token=word')}`, '/a'],
  [`/a#access_token=${HEX}&expires=3600000`, '/a'],
  [`/a#${HEX}`, '/a'],
  [`/#/reset/${HEX}?id=5&key=word`, '/#/reset?id=5'],
])('%s is stored as %s', (rest, stored) => {
  expect(storedAddress(SITE + rest)).toBe(SITE + stored);
});

test('credentials are dropped, and what is no web address is left alone', () => {
  expect(storedAddress('https://alice:p@ss@site.example/a@b')).toBe(`${SITE}/a@b`);
  expect(storedAddress('import::Why? #1')).toBe('import::Why? #1');
  expect(withStoredAddresses(`See ${SITE}/?p=1&sid=${HEX} now? Yes`)).toBe(`See ${SITE}/?p=1 now? Yes`);
});

test('a random token is dropped under a name that says nothing, and as a fragment', () => {
  const digests = Array.from({ length: 2_000 }, (_, seed) => createHash('md5').update(String(seed)).digest());
  const tokens = digests.flatMap((digest) => [digest.toString('hex'), digest.toString('base64url')]);
  expect(tokens.filter((token) => storedAddress(`${SITE}/?x=${token}&u=${token}`) !== `${SITE}/`)).toEqual([]);
  const kept = tokens.filter((token) => storedAddress(`${SITE}/#${token}`).includes(token));
  expect(kept.length / tokens.length).toBeLessThan(0.005);
});

test('storing a stored address changes nothing', () => {
  const piece = fc.constantFrom(...'/ ? # & ; = @ ! % . id p sid title Word 12 1 (S(a)) ;a=b'.split(' '), HEX);
  const address = fc.array(piece, { maxLength: 14, size: 'max' }).map((pieces) => SITE + pieces.join(''));
  fc.assert(
    fc.property(address, (url) => storedAddress(storedAddress(url)) === storedAddress(url)),
    { numRuns: 20_000, seed: 1 },
  );
});

test.each([
  [`${SITE}/issues.atom?key=${HEX}`, true],
  [`${SITE}/feed?u=${HEX}`, true],
  ['https://alice:word@site.example/feed', true],
  [`${SITE}/issues?author=me&state=open&sort=created_on%3Adesc&set_filter=1`, false],
  [`${SITE}/feed`, false],
])('%s holds a token: %s', (url, holds) => {
  expect(holdsToken(url)).toBe(holds);
});
