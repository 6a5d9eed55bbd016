import { afterEach, expect, test, vi } from 'vitest';
import { fetchText } from '../../core/http';

const GBK = [0xc4, 0xe3, 0xba, 0xc3];
const UTF8 = [...Buffer.from('你好')];

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['a page with <meta charset>', 'text/html', '<meta charset="gbk">', GBK],
  ['a page with http-equiv', 'text/html', '<META http-equiv=Content-Type content="text/html; charset=gb2312">', GBK],
  ['a page with no type', undefined, '<meta charset=gbk>', GBK],
  ['a page whose header overrules it', 'text/html; charset="GBK"', '<meta charset="utf-8">', GBK],
  ['a page whose header names no known charset', 'text/html; charset=none', '<meta charset="gbk">', GBK],
  ['a page that names none', 'text/html', '<p>', UTF8],
  ['JSON that quotes a page', 'application/json', `["<meta charset='gbk'>`, UTF8],
  ['a feed that quotes a page', 'application/rss+xml', '<rss><![CDATA[ <p> <meta charset="gbk">', UTF8],
  ['a feed with a charset in its header', 'text/xml; charset=gbk', '<rss>', GBK],
])('%s is decoded', async (_, type, start, bytes) => {
  const body = new Uint8Array([...Buffer.from(start), ...bytes]);
  vi.stubGlobal('fetch', async () => new Response(body, { headers: type ? { 'content-type': type } : {} }));
  expect(await fetchText({ url: 'https://forum.example/' })).toMatchObject({ text: `${start}你好` });
});
