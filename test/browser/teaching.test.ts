// Pointing at an editor that the guard does not find by itself.
import { expect, test } from 'vitest';
import { guardUi, inPage, pointOf, readState, until, waitForState } from '../harness';
import { command } from '../harness/commands';
import { html, json, jsonOf } from '../simulators/http';
import type { Author } from '../sites/author';
import { textOf } from '../sites/description';
import { useSites } from './site-stage';

const { stage, add, open } = useSites();
const text = textOf('one');

const SCRIPT = `<script>
  const part = (name) => document.querySelector('[sim=' + name + ']');
  const send = () => fetch('/items', { method: 'POST', body: JSON.stringify({ title: part('title').value, body: part('body').value }) });
</script>`;
const fields = (name: string) => `<input sim="title" class="${name}"><textarea sim="body"></textarea>`;
const editor = (name: string, button = 'onclick="send()"') =>
  `<main>${fields(name)}<p><button sim="publish" ${button}>Tamam</button></p></main>`;

function siteWith(pages: Record<string, string>) {
  const site = add();
  for (const [path, markup] of Object.entries(pages))
    site.routes[`GET ${path}`] = () => html(`<body ready>${markup}${SCRIPT}</body>`);
  site.routes['POST /items'] = (request) => {
    site.publishes++;
    return json({ id: site.posts.push({ ...jsonOf(request), id: String(site.posts.length + 1), at: Date.now() }) });
  };
  return site;
}

async function openPanel({ page }: Author) {
  await command(stage.session, 'teach', { tabId: stage.session.tabId(page) });
  await guardUi(page).waitForText('Guard this form');
}

async function point({ page }: Author, label: string, selector: string) {
  const { x, y } = await pointOf(page, selector);
  await guardUi(page).click(label);
  await guardUi(page).waitForText(/^Click the/m);
  await page.mouse.click(x, y);
}

async function teach(author: Author, { button = '[sim=publish]', before = async () => {} } = {}) {
  await openPanel(author);
  await point(author, 'Title field', '[sim=title]');
  await before();
  await point(author, 'Button that publishes', button);
  await guardUi(author.page).click('Save and guard');
  await until(async () => !(await guardUi(author.page).text()).includes('Guard this form'), 'the panel to close');
}

const known = (site, title = text.title) => ({
  ...{ platform: `site:${site.origin}`, id: 'known', account: '', title, url: '', state: 'live', source: 'import' },
  ...{ keys: [title.toLowerCase().replaceAll(' ', '')], at: 1_700_000_000_000, appearedAt: 1_700_000_000_000 },
});

async function expectGuarded(author: Author, path: string) {
  await author.visit(path);
  await author.write(text);
  await waitForState(author.page, 'duplicate');
}

test('a site keeps several editors, and each is known in every category', async () => {
  const site = siteWith({ '/cats/new': editor('a'), '/dogs/new': editor('a'), '/ask': editor('b') });
  await stage.put('posts', [known(site)]);
  const author = await open(site, '/cats/new');
  await teach(author);
  await author.visit('/ask');
  await teach(author);
  for (const path of ['/cats/new', '/dogs/new', '/ask']) await expectGuarded(author, path);
});

test('blank space is refused, and a plain button is not mistaken for a banner’s', async () => {
  const site = siteWith({ '/new': editor('a') });
  await stage.put('posts', [known(site)]);
  const author = await open(site, '/new');
  const before = async () => {
    await guardUi(author.page).click('Button that publishes');
    await guardUi(author.page).waitForText(/^Click the/m);
    await author.page.mouse.click(600, 200);
    await guardUi(author.page).waitForText('That is not a button');
    await author.page.keyboard.press('Escape');
  };
  await teach(author, { before });
  site.routes['GET /new'] = () =>
    html(`<body ready><div><button sim="banner" onclick="this.remove()">Tamam</button></div>${editor('a')}${SCRIPT}`);
  await expectGuarded(author, '/new');
  await author.click('[sim=banner]');
  await until(async () => !(await author.sees('[sim=banner]')), 'the banner to go');
  await author.click();
  await guardUi(author.page).waitForText('Your click was stopped');
});

const DIALOG = `<div role="dialog" hidden><button sim="next" onclick="send()">Evet</button></div>`;
const OPENS = `onclick="document.querySelector('[role=dialog]').hidden = false"`;

test.each(['[sim=publish]', '[sim=next]'])('a button that opens a dialog is a step, with %s taught', async (button) => {
  const author = await open(siteWith({ '/new': editor('a', OPENS) + DIALOG }), '/new');
  await teach(author, { button, before: () => (button === '[sim=next]' ? author.click() : undefined) });
  await author.visit('/new');
  await author.write(text);
  await waitForState(author.page, 'ready');
  await author.click();
  await waitForState(author.page, 'ready');
  expect(await guardUi(author.page).text()).not.toMatch(/sent/i);
  await author.press('[sim=next]');
  await author.clickAgain();
  await author.settle();
  expect(author.site.posts).toHaveLength(1);
});

test('an editor under a route leaves the application’s other screens alone', async () => {
  const routes = `<script>const draw = () => { document.querySelector('section').innerHTML =
    location.hash.startsWith('#/write') ? ${JSON.stringify(editor('a'))} : '<textarea></textarea>' };
    addEventListener('hashchange', draw); draw();</script>`;
  const author = await open(siteWith({ '/app': `<section></section>${routes}` }), '/app#/write/12');
  await teach(author);
  await waitForState(author.page, 'ready');
  await author.visit('/app#/settings');
  await waitForState(author.page, null);
  await expect.poll(guardUi(author.page).text).toBe('');
  await author.visit('/app#/write/13');
  await waitForState(author.page, 'ready');
});

test('an editor that is said to update is never stopped', async () => {
  const site = siteWith({ '/new': editor('a'), '/fix': editor('a') });
  await stage.put('posts', [known(site)]);
  const author = await open(site, '/new');
  await teach(author);
  await expectGuarded(author, '/fix');
  await teach(author, { before: () => guardUi(author.page).click('This is an update') });
  await guardUi(author.page).waitForText('updates go through');
  for (const _ of [1, 2]) await author.press();
  expect(await stage.rows('attempts')).toEqual([]);
  await expectGuarded(author, '/new');
});

test('the panel moves, shows what a list holds, and closes on Escape', async () => {
  const site = add();
  site.posts.push({ ...text, id: '5', at: 1 });
  const author = await open(site);
  const ui = guardUi(author.page);
  await openPanel(author);
  const start = await ui.locate('Cancel');
  await author.page.mouse.move(start.x - 120, start.y);
  await author.page.mouse.down();
  await author.page.mouse.move(start.x - 170, start.y - 20);
  await author.page.mouse.up();
  await expect.poll(async () => Math.round(start.x - (await ui.locate('Cancel')).x)).toBe(50);
  await ui.click('Move this panel');
  await expect.poll(async () => (await ui.locate('Cancel')).x).toBeLessThan(400);

  await inPage(author.page, () => {
    for (const host of document.querySelectorAll('html > div'))
      (host.openOrClosedShadowRoot ?? chrome.dom.openOrClosedShadowRoot(host)).querySelector('[type=url]')?.focus();
  });
  await author.page.keyboard.type('/mine');
  await ui.waitForText(new RegExp(`Posts found: 1\\s+${text.title}\\s+This list may be partial`));
  await author.page.keyboard.press('Escape');
  await expect.poll(ui.text).not.toContain('Guard this form');
  expect([await stage.rows('sites'), (await readState(author.page)).state]).toEqual([[], 'ready']);
});
