import { expect, test } from 'vitest';
import { fingerprint } from '@/core/fingerprint';
import { createSites, guardUi, waitForState } from '../harness';
import { clickOn } from '../simulators/user';
import { seriesOn, useSeriesStage } from './series-stage';
import { BODY, useStage } from './stage';

const TOKEN = `ghp_${'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'}`;
const OTHER_TOKEN = `ghp_${'wWq7Lm2RzT9bKd4HsY6vNc1XeJ8uGa3FoP5i'}`;
const UNSHOWN = 'A secret in a link, in embedded code or in another field';

const sites = createSites().filter(({ id }) => /wordpress|zhihu|xiaohongshu|ithelp/.test(id));
const site = (wanted: string) => sites.find(({ id }) => id === wanted);
const [blocks, classic, zhihu] = ['wordpress-block', 'wordpress-classic', 'zhihu'].map(site);
const stage = useStage(sites);
const series = useSeriesStage(stage);

async function expectStopped(platform, page) {
  await waitForState(page, 'preflight');
  await clickOn(page, platform.selectors.publish);
  await guardUi(page).waitForText(UNSHOWN);
  expect(platform.publishRequests).toBe(0);
}

const setLink = (page, platform, token: string) =>
  page.$eval(
    platform.selectors.body,
    (body, key) => body.querySelector('a').setAttribute('href', `https://a.example/?t=${key}`),
    token,
  );

async function writeWithLink(platform) {
  const page = await stage.write(platform, 'Linked');
  await page.$eval(platform.selectors.body, (body) => body.insertAdjacentHTML('beforeend', '<a href="/a">a link</a>'));
  return page;
}

test('a change of only a link’s address renews the verdict, and an override covers only the key that it was for', async () => {
  const page = await writeWithLink(zhihu);
  await setLink(page, zhihu, TOKEN);
  await expectStopped(zhihu, page);
  await setLink(page, zhihu, 'none');
  await page.mouse.move(5, 5);
  await waitForState(page, 'ready');

  await setLink(page, zhihu, TOKEN);
  await zhihu.scriptClick(page);
  await page.evaluate(() => addEventListener('click', (event) => event.isTrusted || event.stopPropagation(), true));
  await stage.decide(page, 'Publish anyway', 'Yes, publish it as it is');
  await expect.poll(stage.actions).toContain('not-sent');
  await setLink(page, zhihu, OTHER_TOKEN);
  await page.mouse.move(9, 9);
  await waitForState(page, 'preflight');
});

test('a passive platform’s links are scanned, and its page is not asked', async () => {
  const xiaohongshu = site('xiaohongshu');
  const page = await writeWithLink(xiaohongshu);
  await page.$eval(xiaohongshu.selectors.body, (body) => {
    body.classList.add('CodeMirror');
    Object.defineProperty(body, 'CodeMirror', { get: () => document.body.setAttribute('asked', '') });
  });
  await setLink(page, xiaohongshu, TOKEN);
  await page.mouse.move(5, 5);
  await waitForState(page, 'preflight');
  expect(await page.$('body[asked]')).toBeNull();
});

test('a form’s hidden source is scanned, and its own hidden token is not', async () => {
  const ithelp = site('ithelp');
  const page = await stage.write(ithelp, 'Hidden');
  const addField = (value: string) =>
    page.$eval(
      ithelp.selectors.title,
      ({ form }, value) =>
        form.append(Object.assign(document.createElement('input'), { type: 'hidden', name: 'extra', value })),
      value,
    );
  await addField(OTHER_TOKEN);
  await addField(`<p>${TOKEN}</p>`);
  await waitForState(page, 'preflight');
  await ithelp.scriptClick(page);
  expect((await guardUi(page).waitForText(UNSHOWN)).split(UNSHOWN)).toHaveLength(2);
});

const addBlock = (page, name: string, attributes: object) =>
  page.evaluate(
    (...block) =>
      void wp.data
        .dispatch('core/block-editor')
        .insertBlocks(wp.blocks.createBlock(...block), undefined, undefined, false),
    name,
    attributes,
  );

test.each([
  ['a Custom HTML block', 'core/html', { content: `<script>const key = "${TOKEN}";</script>` }],
  ['a Shortcode block', 'core/shortcode', { text: `[repo key="${TOKEN}"]` }],
  ['a link’s address', 'core/paragraph', { content: `<a href="https://a.example/?t=${TOKEN}">a link</a>` }],
])('WordPress: a key in %s is stopped', async (_, name, attributes) => {
  const page = await stage.write(blocks, 'Leak');
  await addBlock(page, name, attributes);
  await expectStopped(blocks, page);
});

test('WordPress: a key in the block editor’s excerpt is stopped, though nothing on the page shows it', async () => {
  const page = await stage.write(blocks, 'Leak');
  await page.evaluate((excerpt) => void wp.data.dispatch('core/editor').editPost({ excerpt }), TOKEN);
  await blocks.scriptClick(page);
  await guardUi(page).waitForText(UNSHOWN);
  expect(blocks.publishRequests).toBe(0);
});

test('WordPress: a key in the classic editor’s excerpt is stopped, and the post goes out without it', async () => {
  const page = await stage.write(classic, 'Leak');
  const setExcerpt = (value: string) =>
    page.$eval('#excerpt', (field, value) => void Object.assign(field, { value }), value);
  await setExcerpt(TOKEN);
  await clickOn(page, '#publish');
  await guardUi(page).waitForText(UNSHOWN);
  expect(classic.publishRequests).toBe(0);
  await setExcerpt('A summary.');
  await classic.scriptClick(page);
  await stage.expectConfirmed(classic, page, ['Leak']);
});

test('WordPress: a fingerprint is of the text on show', async () => {
  const page = await stage.write(blocks, 'Mixed', { body: BODY });
  await addBlock(page, 'core/html', { content: '<p>More text, which the editor does not show as such.</p>' });
  await blocks.scriptClick(page);
  await stage.expectConfirmed(blocks, page, ['Mixed']);
  expect(await stage.rows('attempts')).toMatchObject([{ body: fingerprint(BODY) }]);
});

const PROSE = '閉包是函式與其環境的組合。'.repeat(10);
const HTML = `<div class="${'wide '.repeat(200)}">\n  <style>p { color: red }</style><p title="標題">${PROSE}</p></div>`;

async function scheduleDraft(blog, html: string) {
  const page = await stage.write(blog, 'Day 2: Closures', { body: blog === classic ? html : BODY });
  if (blog === blocks) {
    await page.evaluate(async (content) => {
      await wp.data.dispatch('core/block-editor').resetBlocks([wp.blocks.createBlock('core/html', { content })]);
      await wp.data.dispatch('core/editor').savePost();
    }, html);
  } else await blog.saveDraft(page);
  await page.close();
  const rules = { bytes: 1_000, cjk: 500, outline: true, repeat: true };
  await stage.put('series', [seriesOn(`wordpress:${blog.origin}`, '1', { rules })]);
  return series.outcome('run');
}

test.each([blocks, classic])('$id: a scheduled draft that is all HTML is measured by its text', async (blog) => {
  expect(await scheduleDraft(blog, HTML)).toEqual({
    kind: 'preflight',
    failures: [
      { rule: 'bytes', measured: 390, needed: 1_000 },
      { rule: 'cjk', measured: 120, needed: 500 },
    ],
  });
});

test('WordPress: a scheduled draft with a key in Custom HTML stays a draft', async () => {
  const outcome = await scheduleDraft(blocks, `<p data-key="${TOKEN}">${PROSE.repeat(5)}</p>`);
  expect(outcome).toMatchObject({ kind: 'preflight', failures: [{ rule: 'secret' }] });
  expect(await blocks.posts()).toEqual([]);
});
