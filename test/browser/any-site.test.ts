// Sites that the product has no description of, and a built-in one that has changed.

import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { clickOn, createSites, guardUi, inPage, pointOf, readState, until, waitForState } from '../harness';
import { command } from '../harness/commands';
import { FOSSIL, Fossil } from '../harness/fossil';
import { SHOP, Shop } from '../simulators/shop';
import { replaceText } from '../simulators/user';
import { BODY, useStage } from './stage';

const juejin = createSites().find(({ id }) => id === 'juejin');
const [fossil, shop] = [new Fossil(), new Shop()];
const stage = useStage([juejin], [fossil, shop], { watchNetwork: true });

beforeAll(() => stage.session.grantOrigin(`${FOSSIL}/*`));
beforeEach(() => shop.reset());
afterAll(() => fossil.close());

async function open(url: string, fields: Record<string, string> = {}) {
  const page = await stage.session.newPage();
  await page.goto(url);
  for (const [selector, text] of Object.entries(fields)) await replaceText(page, selector, text);
  return page;
}

async function clickThrice(page, selector: string) {
  const { x, y } = await pointOf(page, selector);
  // Slowly enough that the browser does not merge the submissions by itself.
  for (let click = 0; click < 3; click++) await page.mouse.click(x, y, { delay: 120 });
}

const follow = (page, selector: string) => Promise.all([page.waitForNavigation(), clickOn(page, selector)]);

async function point(page, label: string, selector: string) {
  const { x, y } = await pointOf(page, selector);
  await guardUi(page).click(label);
  await guardUi(page).waitForText(/^Click the/m);
  await page.mouse.click(x, y);
}

async function pressInPopup(label: string) {
  const popup = await stage.session.openExtensionPage('popup.html', { background: true });
  await until(
    () => popup.evaluate((text) => document.body.textContent.includes(text), label),
    `"${label}" in the popup`,
  );
  const box = await popup.evaluate((text) => {
    const button = [...document.querySelectorAll('button')].find((each) => each.textContent === text);
    return button.getBoundingClientRect().toJSON();
  }, label);
  await popup.bringToFront();
  await popup.mouse.click(box.x + 10, box.y + 10);
}

test('a new user adds a site from the popup, points at its parts, and orders once', async () => {
  const page = await open(`${SHOP}/order`, { '.a2': 'Unguarded' });
  await clickThrice(page, '.b2');
  await expect.poll(() => shop.stored).toEqual(Array(3).fill('Unguarded'));
  expect(await readState(page)).toEqual({ state: null, code: null });

  // A popup opened as a tab gets no `activeTab`, so it cannot see this tab's address: do what its button does.
  await stage.session.grantOrigin(`${SHOP}/*`);
  await command(stage.session, 'teach', { tabId: stage.session.tabId(page) });
  await page.bringToFront();
  await point(page, 'Title field', '#q');
  await guardUi(page).waitForText('never guarded');
  await guardUi(page).click('Cancel');
  await point(page, 'Title field', '.a2');
  await point(page, 'Button that publishes', '.b2');
  await inPage(page, () => {
    const roots = [...document.querySelectorAll('html > div')].map(
      (host) => host.openOrClosedShadowRoot ?? chrome.dom.openOrClosedShadowRoot(host),
    );
    for (const root of roots) root.querySelector('[type=url]')?.focus();
  });
  await page.keyboard.type('shop.example/feed');
  await guardUi(page).click('Save and guard');
  await waitForState(page, 'duplicate');
  expect(shop.stored).toHaveLength(3);

  await replaceText(page, '.a2', 'Two chairs');
  await waitForState(page, 'ready');
  await clickThrice(page, '.b2');
  await waitForState(page, 'confirmed');
  expect(shop.stored.slice(3)).toEqual(['Two chairs']);
});

test('an untaught form: a refusal locks nothing, the post is confirmed, and its copy is stopped', async () => {
  await stage.session.grantOrigin(`${SHOP}/*`);
  const page = await open(`${SHOP}/board`, { '[name=subject]': 'Hello' });
  await waitForState(page, 'ready');
  await follow(page, '#post');
  await waitForState(page, 'failed');
  await replaceText(page, 'textarea', BODY);
  await follow(page, '#post');
  await waitForState(page, 'confirmed');

  const again = await open(`${SHOP}/board`, { '[name=subject]': 'Hello', textarea: 'Other words.' });
  await waitForState(again, 'duplicate');
  await follow(again, '#preview');
  await waitForState(again, 'duplicate');
  await clickOn(again, '#post');
  await guardUi(again).waitForText('Already published');
  expect(shop.stored).toEqual(['Hello']);
});

test('after a preview and Back, the restored form posts', async () => {
  await stage.session.grantOrigin(`${SHOP}/*`);
  const page = await open(`${SHOP}/board`, { '[name=subject]': 'Previewed', textarea: BODY });
  await waitForState(page, 'ready');
  await follow(page, '#preview');
  await inPage(page, () => history.back());
  const isRestored = () => !document.querySelector('h1') && document.querySelector('textarea').value;
  await until(() => inPage(page, isRestored), 'the way back');
  await waitForState(page, 'ready');
  await inPage(page, () => document.querySelector('#post').click());
  await waitForState(page, 'confirmed');
  expect(shop.stored).toEqual(['Previewed']);
});

test('while the reply is pending, Enter in an edited field sends nothing more', async () => {
  await stage.session.grantOrigin(`${SHOP}/*`);
  let reply = () => {};
  shop.slowReply = new Promise((resolve) => {
    reply = resolve;
  });
  const page = await open(`${SHOP}/note?slow=1`, { '[name=subject]': 'Pending', textarea: BODY });
  await waitForState(page, 'ready');
  await clickOn(page, '#post');
  await waitForState(page, 'submitted');
  await guardUi(page).click('Shrink');
  await guardUi(page).locate('Expand');
  await inPage(page, () => document.querySelector('[name=subject]').focus());
  await page.keyboard.type('!\n');
  await expect.poll(stage.actions).toContain('repeat-stopped');
  reply();
  await waitForState(page, 'confirmed');
  expect(shop.stored).toEqual(['Pending']);
});

test('a post that waits unlisted for a moderator stays at 6, and a second copy is stopped', async () => {
  await stage.session.grantOrigin(`${SHOP}/*`);
  const write = () => open(`${SHOP}/note?moderated=1`, { '[name=subject]': 'First post', textarea: BODY });
  const page = await write();
  await waitForState(page, 'ready');
  await follow(page, '#post');
  await expect.poll(stage.actions).toContain('read');
  const again = await write();
  expect((await waitForState(again, ['submitted', 'unconfirmed'])).code).toBe(6);
  await clickOn(again, '#post');
  await expect.poll(stage.actions).toContain('repeat-stopped');
  expect(shop.stored).toEqual(['First post']);
});

test('posts that share a filled-in subject differ by their text', async () => {
  await stage.session.grantOrigin(`${SHOP}/*`);
  for (const [textarea, end] of [
    ['Yes.', 'confirmed'],
    ['No.', 'confirmed'],
    ['No.', 'duplicate'],
  ]) {
    const page = await open(`${SHOP}/board?subject=Question`, { textarea });
    await clickOn(page, '#post');
    await waitForState(page, end);
  }
  expect(shop.stored).toHaveLength(2);
});

test('every button that saves is guarded, while edits and replies go through unrecorded', async () => {
  await stage.session.grantOrigin(`${SHOP}/*`);
  const fields = { '[name=subject]': 'Typo', textarea: BODY };
  const first = await open(`${SHOP}/note?baseRevId=4&section=new`, fields);
  await clickOn(first, '#more');
  await waitForState(first, 'confirmed');

  for (const path of ['/note?rev=4', '/board/0/edit', '/board?subject=Re: Typo']) {
    await follow(await open(SHOP + path, fields), '#post');
  }
  expect(shop.stored).toHaveLength(4);
  expect((await stage.rows('attempts')).filter(({ quiet }) => !quiet)).toHaveLength(1);

  const taught = { path: '/note', title: ['[name=subject]'], publish: ['#post'], caption: 'Save' };
  await stage.put('sites', [{ format: 1, origin: SHOP, ...taught }]);
  await follow(await open(`${SHOP}/note?rev=5`, fields), '#post');
  const copy = await open(`${SHOP}/note`, fields);
  await clickOn(copy, '#more');
  await guardUi(copy).waitForText('Your click was stopped');
  expect(shop.stored).toHaveLength(5);
});

test('a site that returns to its index is confirmed on the page that its message of success names', async () => {
  await stage.session.grantOrigin(`${SHOP}/*`);
  const page = await open(`${SHOP}/note?toIndex`, { '[name=subject]': 'Hello', textarea: BODY });
  await clickOn(page, '#post');
  await waitForState(page, 'confirmed');
  expect(await stage.rows('posts')).toMatchObject([{ title: 'Hello', url: `${SHOP}/board/0` }]);
});

test('a post served in the reply cannot be sent again by F5, yet its own forms below that address work', async () => {
  await stage.session.grantOrigin(`${SHOP}/*`);
  const page = await open(`${SHOP}/note?inPlace=1`, { '[name=subject]': 'In place', textarea: BODY });
  await waitForState(page, 'ready');
  await follow(page, '#post');
  await until(
    () => stage.session.evaluate(() => chrome.declarativeNetRequest.getSessionRules().then(([rule]) => rule)),
    'the block',
  );
  await clickOn(page, '#like');
  await expect.poll(() => shop.likes).toBe(1);
  await page.waitForNetworkIdle({ idleTime: 100 });
  await inPage(page, () => location.reload());
  await expect.poll(stage.actions).toContain('repeat-stopped');
  expect(shop.stored).toEqual(['In place']);
});

test('a sign-in form is never guarded, and a revoked site no longer is', async () => {
  await stage.session.grantOrigin(`${SHOP}/*`);
  const page = await open(`${SHOP}/sign-in`, { '[name=title]': 'Dr' });
  await clickThrice(page, '#post');
  await expect.poll(() => shop.signIns).toBe(3);
  await stage.session.revokeOrigin(`${SHOP}/*`);
  const matches = () =>
    stage.session.evaluate(async () =>
      (await chrome.scripting.getRegisteredContentScripts()).flatMap((script) => script.matches),
    );
  await expect.poll(matches).not.toContain(`${SHOP}/*`);
});

async function previewTicket(title: string) {
  const page = await open(`${FOSSIL}/tktnew`, { '[name=title]': title, textarea: `${title}: ${BODY}` });
  await follow(page, '[name=preview]');
  return page;
}

test('Fossil’s tickets: three clicks on a silent page leave one, and a ticket is confirmed on its own page', async () => {
  fossil.reset();
  const page = await previewTicket('Crash on start');
  await waitForState(page, 'ready');
  await clickOn(page, '[name=submit]');
  await waitForState(page, 'confirmed');
  await waitForState(await previewTicket('crash on START'), 'duplicate');

  fossil.silent = true;
  const silent = await previewTicket('No reaction');
  await waitForState(silent, 'ready');
  await clickThrice(silent, '[name=submit]');
  await expect.poll(stage.actions).toContain('repeat-stopped');
  await expect.poll(() => fossil.stored('t')).toEqual(['Crash on start', 'No reaction']);
});

test('Fossil’s forum: a thread is confirmed, and its list page stops a copy made elsewhere', async () => {
  fossil.reset();
  const startThread = async () => {
    const page = await open(`${FOSSIL}/forume1`, { '[name=title]': 'A first thread', textarea: BODY });
    await follow(page, '[name=preview]');
    return page;
  };
  const page = await startThread();
  await waitForState(page, 'ready');
  await clickOn(page, '[name=submit]');
  await waitForState(page, 'confirmed');

  await stage.wipe();
  await stage.put('sites', [{ format: 1, origin: FOSSIL, title: [], publish: [], listUrl: `${FOSSIL}/forum` }]);
  await waitForState(await startThread(), 'duplicate');
  expect(fossil.stored('f')).toHaveLength(1);
});

test('drift: a missed button is recorded, locked and reported, and pointing at it again repairs the guard', async () => {
  await juejin.setFaults({ silent: true, disguiseButton: true });
  const page = await stage.write(juejin, 'Secret title', { state: null });
  await guardUi(page).waitForText('Publish button not found');
  await juejin.click(page, 3);
  await stage.expectConfirmed(juejin, page, ['Secret title']);
  await guardUi(page).waitForText('The Publish button was missed');

  const tabId = stage.session.tabId(page);
  const report = await command(stage.session, 'diagnose', { tabId });
  expect(report).toMatch(/publish selector 1: 0 found.*click-missed/s);
  const [{ account, draftId }] = await stage.rows('attempts');
  for (const secret of ['Secret', account, draftId]) expect(report).not.toContain(secret);

  const next = await stage.write(juejin, 'Secret title', { state: 'duplicate' });
  await pressInPopup('Point at title and button');
  // Firefox's driver throws if the tab that was in front closes meanwhile, as the popup does.
  await until(() => next.bringToFront().then(() => true), 'the editor to come to the front');
  await point(next, 'Button that publishes', juejin.selectors.publish);
  await guardUi(next).click('Save and guard');
  await expect.poll(() => stage.rows('sites')).toHaveLength(1);
  const repaired = await stage.write(juejin, 'Secret title', { state: 'duplicate' });
  await juejin.click(repaired);
  await guardUi(repaired).waitForText('Your click was stopped');
  expect(juejin.publishRequests).toBe(1);
});
