import { describe, expect, test } from 'vitest';
import { siteDescription, taughtEditors, withEditor } from '@/core/site';
import { readAnswer, readLanding } from '@/platforms/support/landing';
import { readLinkList } from '@/platforms/support/link-list';

const SITE = 'https://forum.example';
const replyOf = (text: string, url = `${SITE}/mine`, status = 200) => ({ status, url, text, headers: {} });

const form = (fields: string) => `<form method="post" action="/x">${fields}</form>`;
const LIKE = form('<button>♥</button>');
const REPLY = form('<textarea></textarea><button>💬</button>');

describe('the page that a publish led to', () => {
  const confirms = async (html: string, path = '/t/12') => {
    const attempt = {
      title: 'Q&A night',
      landingUrl: SITE + path,
      editorUrl: `${SITE}/new`,
      reply: { status: 302, at: 1 },
    };
    return (await readLanding(async ({ url }) => replyOf(html, url), attempt)) !== undefined;
  };

  test.each([
    ['a heading', '<h1> Q&amp;A night </h1>', '/t/q-a-night'],
    ['a numbered heading', '<h2>Bug #12: Q&amp;A night</h2>'],
    ['content that is named for having no sidebar', '<div class="nosidebar"><h3>Q&amp;A night</h3></div>'],
    ['a cell', '<table><tr><td>Title:</td><td>Q&amp;A night</td></tr></table>'],
    ['a link to itself', '<h2><a href="/t/12?sid=1">Q&amp;A night</a></h2>'],
    ['the section that the address points at', '<h2><span id="Q&A_night">Q&amp;A night</span></h2>', '/talk#Q&A_night'],
    ['a post with a box for replies', `<h1>Q&amp;A night</h1>${LIKE}${REPLY}`],
    ['a post with a dated link to itself', `<h1>Q&amp;A night</h1><p><a href="/t/12">link</a> at 9:41</p>${LIKE}`],
    ['the document’s title', '<title>Issue 12: Q&amp;A night - Tracker</title>'],
  ])('confirms by %s', async (_name, html, path) => expect(await confirms(html, path)).toBe(true));

  test.each([
    ['a sidebar', '<aside><h2>Q&amp;A night</h2></aside><h1>Other</h1>'],
    ['a sidebar known by its name', '<div class="notes-sidebar"><h2>Q&amp;A night</h2></div>'],
    ['a longer title', '<h1>Q&amp;A night: part two</h1>'],
    ['a script block', '<div><script>Q&A night</script></div>'],
    ['the editor', '<form><input value="Q&amp;A night"><textarea>Q&amp;A night</textarea></form>'],
    ['a preview', '<h1>Q&amp;A night</h1>', '/t/12/preview'],
    ['an index, where it may be an older post', '<h2><a href="/t/3">Q&amp;A night</a></h2>', '/forum/2'],
    ['another section', '<h2 id="a">Q&amp;A night</h2><h2 id="b">Other</h2>', '/talk#b'],
    ['a page with one more button, in any language', `<h1>Q&amp;A night</h1>${form('<button>Onayla</button>')}`],
    [
      'a page that carries the title on',
      `<h1>Q&amp;A night</h1>${form('<input type="hidden" value="Q&amp;A night"><button>→</button>')}${REPLY}`,
    ],
    ['an empty shell', '<div id="app"></div>'],
  ])('is not fooled by %s', async (_name, html, path) => expect(await confirms(html, path)).toBe(false));
});

describe('the address to read after a publish', () => {
  const attempt = { title: 'Rent', editorUrl: `${SITE}/new`, reply: { status: 302, at: 1 } };
  test.each([
    ['a page that shows the post', '<h1>Rent</h1>', '/t/12?sid=a81f3c9d2e7b4a60', '/t/12'],
    ['the item that a notice names', '<p role="status"><a href="/t/12">Rent</a></p>', '/', '/t/12'],
    ['no page that does not show it', '<h1>Paid</h1>', '/done/12'],
    ['no address that lost what it was about', '<h1>Rent</h1>', '/run?do=1'],
    ['no other link in a notice', '<p role="status"><a href="/t/12/undo">Undo</a></p>', '/'],
  ])('is %s', (_name, html, path, expected) =>
    expect(readAnswer(html, SITE + path, attempt).landingUrl).toBe(expected && SITE + expected),
  );
});

describe('a list of one’s posts', () => {
  const titles = (text: string) => readLinkList(replyOf(text)).rows.map(({ title }) => title);

  test('is read from RSS and from Atom', () => {
    expect(
      titles('<rss><channel><item><title><![CDATA[A & B]]></title><link>/t/1</link></item></channel></rss>'),
    ).toEqual(['A & B']);
    expect(titles('<feed><entry><title>Привет</title><link href="/t/2"/></entry></feed>')).toEqual(['Привет']);
  });

  test('is told from the other links of a page, and followed to its next page', () => {
    const row = (id, title) =>
      `<tr><td><a href="/t/${id}">${title}</a></td><td><a href="/u/7">someone</a> <a href="/t/${id}/edit">Edit</a></td></tr>`;
    const html = `<nav><a href="/f/1">A forum with a very long name indeed</a></nav><table>${row(2, 'Second topic')}${row(1, 'First topic')}</table><a rel="next" href="?page=2">Next</a>`;
    expect(titles(html)).toEqual(['Second topic', 'First topic']);
    expect(readLinkList(replyOf(html))).toMatchObject({ more: true, cursor: `${SITE}/mine?page=2` });
  });

  test('is found in content that is named for its menus', () => {
    const menu = '<div class="top-menu"><a href="/f/1">A forum with a very long name indeed</a></div>';
    const list = '<table><tr class="hascontextmenu"><td><a href="/t/1">First topic</a></td></tr></table>';
    expect(titles(`<body class="menu-open">${menu}${list}</body>`)).toEqual(['First topic']);
  });

  test('drops a tracker’s number from a title, and keeps the author’s', () => {
    const entry = (title, href) => `<entry><title>${title}</title><link href="${href}"/></entry>`;
    const feed = `<feed>${entry('Bug #3 (New): VPN', '/issues/3')}${entry('Diary #3: Rain', '/t/31')}</feed>`;
    expect(titles(feed)).toEqual(['VPN', 'Diary #3: Rain']);
  });

  test('takes no filter or export of an empty list for a post, and no post for an editor', () => {
    expect(titles('<a href="/mine?set_filter=1">Clear</a><p><a href="/boards/1.atom">Atom</a></p>')).toEqual([]);
    expect(titles('<a href="/2/my-new-car">My new car</a><a href="/2/new">Write</a>')).toEqual(['My new car']);
  });

  test('drops the board’s name and the replies from a forum’s feed', () => {
    const entries = ['RE: Hello', 'Hello'].map(
      (title) => `<entry><title>Help: ${title}</title><link href="/t/1"/></entry>`,
    );
    expect(titles(`<feed><title>Demo: Help</title>${entries.join('')}</feed>`)).toEqual(['Hello']);
    expect(titles(`<feed><title>Demo</title>${entries[1]}</feed>`)).toEqual(['Help: Hello']);
  });

  test('is unknown behind a sign-in wall', () => {
    expect(() => titles('<form><input type="password"></form>')).toThrow('signed-out');
  });
});

test('teaching a second editor keeps the first, and teaching the same field again corrects it', () => {
  const taught = (path: string, publish: string) => ({
    format: 1,
    origin: SITE,
    path,
    title: ['#t'],
    publish: [publish],
  });
  const site = [taught('/a', '#x'), taught('/b', '#y'), taught('/a', '#z')].reduce(withEditor, undefined);
  expect(taughtEditors(siteDescription.parse(site))).toMatchObject([
    { path: '/a', publish: ['#z'] },
    { path: '/b', publish: ['#y'] },
  ]);
});
