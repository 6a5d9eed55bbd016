// With the one switch that asks for all sites.
import { beforeAll, expect, test } from 'vitest';
import { guardUi, readState, until, waitForState } from '../harness';
import { stopIdleWorker } from '../harness/idle-worker';
import { html } from '../simulators/http';
import { PUBLISH } from '../sites/author';
import { textOf } from '../sites/description';
import { SITES_PATTERN } from '../sites/hosting';
import { hidden } from '../sites/markup';
import { expectAccessible } from './accessible';
import { dashboard } from './dashboard-page';
import { COMMENT, useThreads } from './thread-stage';

const { stage, add, open, openSite, visit } = useThreads();
const scriptIds = () =>
  stage.session.evaluate(async () => (await chrome.scripting.getRegisteredContentScripts()).map(({ id }) => id));

async function flipSwitch() {
  const ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.open('welcome');
  await ui.click('Guard everywhere');
  return ui;
}

async function popupFor(page) {
  await page.bringToFront();
  const popup = dashboard(await stage.session.openExtensionPage('popup.html', { background: true }));
  await popup.sees('Copy diagnostic report');
  await popup.page.bringToFront();
  return popup;
}

beforeAll(async () => {
  await stage.session.acceptPrompt('*://*/*');
  await flipSwitch();
  await until(async () => (await scriptIds()).includes('everywhere'), 'the guard to run everywhere');
});

test('a site that nobody writes on leaves the background asleep, and the first comment is guarded', async () => {
  const { session } = stage;
  await stopIdleWorker(session);
  const user = await open({ sends: 'form' }, false);
  await user.click('box');
  await user.click('preview');
  await user.page.evaluate(() =>
    fetch('/api/keep', { method: 'POST', body: '{}' }).then(() => history.pushState(0, '', '#b')),
  );
  await user.page.reload();
  await user.ready();
  await user.settle();
  expect(await session.isWorkerRunning()).toBe(false);

  user.thread.failure = '504 after storing';
  await user.page.evaluate((text) => {
    document.querySelector('[sim=box]').value = text;
    document.querySelector('[sim=send]').click();
  }, COMMENT);
  await waitForState(user.page, 'confirmed');
  expect(await session.isWorkerRunning()).toBe(true);
  await user.page.evaluate(() => void setTimeout(() => location.reload()));
  await until(async () => (await stage.rows('attempts'))[0].repeats > 0, 'F5 to be stopped');
  expect(user.thread.replies).toEqual([COMMENT]);
});

test('"Not here" spares a site', async () => {
  const user = await open({}, false);
  await user.type(COMMENT);
  await user.click();
  await user.clickAgain();
  await user.ui.waitForText('The repeat was stopped');
  const popup = await popupFor(user.page);
  await expectAccessible(popup.page);
  await popup.click('Not here');
  await expect.poll(() => stage.rows('platforms')).toMatchObject([{ off: true }]);
  await user.page.bringToFront();
  await expect.poll(user.ui.text).toBe('');
  await user.click();
  await user.arrived(2);

  const later = await visit(user.thread);
  await later.type(COMMENT);
  await later.click();
  await later.clickAgain();
  await later.arrived(4);
});

test('forms that are no posts go through, unshown and unlisted', async () => {
  for (const [path, field, title, notes] of [
    ['/checkout', 'title', 'Mr', ['Leave it at the door.', 'Ring twice, third floor.']],
    ['/profile', 'job_title', 'Engineer', ['I build bridges.', 'Now mostly tunnels.']],
    ['/mail', 'subject', 'Invoice', ['For January, attached.', 'Here is the one for February.']],
    ['/transfer', 'title', 'Rent', ['January, 900', 'February, 950']],
  ] as const) {
    const site = add({ fields: [field, 'note'] }, { granted: false });
    const form = `<form method="post" action="/posts">${hidden({ csrf: 'c1' })}<input sim="title" name="${field}">
      <textarea sim="body" name="note"></textarea><button sim="publish">Submit</button></form>`;
    const page = html(site.pages.page('Commons', form));
    site.routes[`GET ${path}`] = () => ({ ...page, headers: { ...page.headers, 'set-cookie': 'owner=1; Secure' } });
    // A receipt is its owner's alone.
    for (const [at, id] of [5, 6].entries())
      site.routes[`GET /p/${id}`] = ({ headers }) =>
        headers.cookie ? html(site.pages.post(site.posts[at])) : html('', 403);
    const author = await openSite(site, path);
    for (const [sent, body] of notes.entries()) {
      if (sent > 0) await author.visit(path);
      await author.write({ title, body });
      await author.press(PUBLISH);
      await until(() => author.sees('article'), 'the receipt');
      await author.settle();
      expect(await guardUi(author.page).text()).toBe('');
    }
    expect(site.titles).toEqual([title, title]);
  }
  // An alert is what a webhook would be sent.
  for (const table of ['posts', 'alerts', 'audit', 'sites']) expect(await stage.rows(table)).toEqual([]);
  expect((await stage.rows('attempts')).filter(({ title }) => title)).toEqual([]);
});

test('a site’s forms are articles once one was read back as a visitor, or its user says so', async () => {
  const text = textOf('one');
  const author = await openSite(add({}, { granted: false }));
  await author.write(text);
  expect((await readState(author.page)).state).toBeNull();
  await author.press();
  await waitForState(author.page, 'confirmed');
  await author.visit();
  await author.write({ ...text, body: COMMENT });
  await waitForState(author.page, 'duplicate');

  const other = await openSite(add({}, { granted: false }));
  await (await popupFor(other.page)).click('I publish articles here');
  await waitForState(other.page, 'ready');
});

test('switching it off leaves the sites that were added one by one', async () => {
  await expectAccessible((await flipSwitch()).page);
  await expect.poll(scriptIds).not.toContain('everywhere');
  const origins = () => stage.session.evaluate(async () => (await chrome.permissions.getAll()).origins);
  await expect.poll(origins).toContain(SITES_PATTERN);
});
