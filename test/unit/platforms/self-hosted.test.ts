import { expect, test } from 'vitest';
import { originsOf, platformAt, platformById } from '../../../platforms/support/lookup';
import { mergedPage } from '../../../platforms/support/merged-lists';

const classify = (platform, address: string, fields) =>
  platform.classify({ url: new URL(address), fields, navigates: false });
const answering =
  (replies: Record<string, [number, unknown]>) =>
  async ({ url, anonymous }) => {
    expect(anonymous).toBe(true);
    const [status, body] = replies[new URL(url).pathname.replace('/wp/v2/sites/notes.wordpress.com/', '')];
    return { url, status, headers: {}, text: JSON.stringify(body) };
  };

test.each([
  ['https://a.example/blog/ghost/#/editor/post', 'ghost:https://a.example/blog'],
  ['https://a.example/ghost/stories', 'site:https://a.example'],
  ['https://a.example/second/wp-admin/post-new.php', 'wordpress:https://a.example/second'],
])('%s is %s', (address, id) => {
  expect([platformAt(address).id, platformById(id).id]).toEqual([id, id]);
});

test('a pattern that is saved with a post is no publish', () => {
  const blog = platformAt('https://a.example/wp-admin/');
  expect(classify(blog, 'https://a.example/wp-json/wp/v2/blocks/4', { status: 'publish' })).toBe('other');
  expect(classify(blog, 'https://a.example/wp-json/wp/v2/recipes/4', { status: 'private' })).toMatchObject({
    draftId: '4',
  });
});

test('a Simple site of WordPress.com publishes through the shared host, and is read there as a visitor', async () => {
  const blog = platformAt('https://notes.wordpress.com/wp-admin/post-new.php');
  expect(originsOf(blog)).toEqual(['https://notes.wordpress.com/*', 'https://public-api.wordpress.com/*']);
  const address = 'https://public-api.wordpress.com/wp/v2/sites/77/pages/5?_envelope=1';
  expect(classify(blog, address, { status: 'publish' })).toMatchObject({ draftId: '5' });

  const dates = { date_gmt: '2026-01-02T03:04:05', modified_gmt: '2026-01-02T03:04:05' };
  const post = { id: 5, title: { rendered: 'Q&#038;A' }, link: 'https://notes.wordpress.com/qa/', ...dates };
  const http = answering({ posts: [200, [post]], pages: [200, []], 'posts/5': [200, post], 'posts/6': [401, {}] });
  expect(await blog.readList(http, '', 1)).toMatchObject({ rows: [{ title: 'Q&A', qualifier: 'post' }], more: false });
  expect(await blog.readPost(http, { draftId: '5', title: '' })).toMatchObject({ state: 'live' });
  await expect(blog.readPost(http, { draftId: '6', title: '' })).rejects.toMatchObject({ problem: 'unlisted' });
});

test('merged lists end with the row that says how far back all of them have been read', () => {
  const list = (more: boolean, ...dates: number[]) => ({
    more,
    total: 9,
    rows: dates.map((publishedAt) => ({ publishedAt })),
  });
  const merged = mergedPage([list(true, 90, 80), list(false, 99, 95), list(true, 70, 10)]);
  expect([merged.rows.at(-1).publishedAt, merged.more, merged.total]).toEqual([80, true, 27]);
});
