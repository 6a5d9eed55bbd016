// What reaches the browser's own database: from an old-fashioned forum, and from an older release.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { FORUM, flawedPost, TOKEN, tablesWithTokens } from '../fixtures/flawed-sample';
import { clickOn, waitForState } from '../harness';
import { html } from '../simulators/http';
import { replaceText } from '../simulators/user';
import { dashboard } from './dashboard-page';
import { BODY, useStage } from './stage';

/** It is headed 你好, and names its charset nowhere else. */
const GBK_PAGE = Buffer.from('<meta charset="gbk"><h1>\xc4\xe3\xba\xc3</h1>', 'latin1');

const forum = {
  hosts: [new URL(FORUM).host],
  async handle({ method, url }) {
    if (method === 'POST') return { status: 302, headers: { location: `/view.php?t=5&sid=${TOKEN}#key=${TOKEN}` } };
    if (url.searchParams.get('t') === '5')
      return { status: 200, headers: { 'content-type': 'text/html' }, body: GBK_PAGE };
    return html(`<form method="post" action="/post.php?csrf=${TOKEN}">
      <input name="subject"><textarea name="text"></textarea><button id="post">Post</button></form>`);
  },
};
const stage = useStage([], [forum]);
beforeAll(() => stage.session.grantOrigin(`${FORUM}/*`));

const everything = async () =>
  JSON.stringify(await Promise.all(['posts', 'attempts', 'audit', 'journal'].map(stage.rows)));

test('a post is confirmed on a GBK site whose addresses hold tokens, and none of them is stored', async () => {
  const page = await stage.session.newPage();
  await page.goto(`${FORUM}/new.php?f=2&sid=${TOKEN}#${TOKEN}`);
  await replaceText(page, '[name=subject]', '你好');
  await replaceText(page, '[name=text]', BODY);
  await waitForState(page, 'ready');
  await clickOn(page, '#post');
  await waitForState(page, 'confirmed');
  expect(await stage.rows('attempts')).toMatchObject([
    { reply: { status: 302 }, post: { url: `${FORUM}/view.php?t=5` } },
  ]);
  expect(await everything()).not.toContain(TOKEN);
});

test('a database of format 1 is upgraded, and its mistyped post can be found', async () => {
  const { version, stores } = JSON.parse(
    readFileSync(new URL('../fixtures/format-1/database.json', import.meta.url), 'utf8'),
  );
  const flawed = tablesWithTokens();
  flawed.posts.push(flawedPost('person:1', 'Mistyped'));
  await stage.session.evaluate(
    async (version, stores, more) => {
      Object.assign(more.posts[1], { at: Number.NaN, publishedAt: Number.NaN });
      indexedDB.deleteDatabase('publish-once');
      // Queued in the same turn, or the background could create the database in between.
      const request = indexedDB.open('publish-once', version);
      request.onupgradeneeded = () => {
        for (const { name, keyPath, autoIncrement, indexes, keys, rows } of stores) {
          const store = request.result.createObjectStore(name, { keyPath, autoIncrement });
          for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
          for (const [at, row] of rows.entries()) store.add(row, keyPath ? undefined : keys[at]);
          for (const row of more[name] ?? []) store.add(row);
        }
      };
      await new Promise((resolve) => request.addEventListener('success', resolve));
      request.result.close();
    },
    version,
    stores,
    flawed,
  );
  const ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.open('history');
  await ui.fill('Search titles', 'mistyped');
  await expect.poll(async () => (await ui.rows()).map(([title]) => title)).toEqual(['Mistyped']);
  expect(await stage.rows('posts')).toHaveLength(25);
  expect(await everything()).not.toContain(TOKEN);
});
