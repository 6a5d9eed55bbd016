// A text that the site has thrown away is offered back.
import { expect, test } from 'vitest';
import { guardUi, until, waitForState } from '../harness';
import { html } from '../simulators/http';
import { BODY, TITLE } from '../sites/author';
import { textOf } from '../sites/description';
import { expectAccessible } from './accessible';
import { dashboard } from './dashboard-page';
import { COMMENT, useThreads } from './thread-stage';

const { stage, add, open, openSite, visit } = useThreads();

async function tabOpenedBy(act: () => Promise<unknown>, path: string) {
  const { browser } = stage.session;
  const before = await browser.pages();
  await act();
  const isNew = (page) => !before.includes(page) && page.url().endsWith(path);
  return until(async () => (await browser.pages()).find(isNew), `a new tab at ${path}`);
}

test.each(['expired 403', 'expired 200'] as const)(
  'a reply that met %s comes back from the error page',
  async (failure) => {
    const user = await open({ sends: 'form' });
    user.thread.failure = failure;
    await user.type(COMMENT);
    await user.click();
    const tab = await tabOpenedBy(() => user.ui.click('Put it back'), '/t/7');
    await expect.poll((await visit(user.thread, tab)).text).toBe(COMMENT);
    await tab.close();
  },
);

test('a lost rich text waits under Needs attention, is in no backup or alert, and keeps its formatting', async () => {
  const user = await open({ box: 'rich', clears: 'at once' });
  user.thread.failure = 'expired 403';
  await user.click('box');
  await user.page.evaluate(() => document.execCommand('insertHTML', false, 'Half of it is <b>in bold type</b>.'));
  await user.click();
  await user.ui.click('Copy');
  await user.ui.waitForText('Copied');
  await user.page.close();

  const ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.open('data');
  await ui.save('Save a backup');
  expect(await ui.savedText()).not.toMatch(/bold type|sites\.example/);
  expect(await stage.rows('alerts')).toEqual([]);
  await ui.open('attention');
  await ui.sees('Half of it is in bold type.');
  await expectAccessible(ui.page);
  const tab = await tabOpenedBy(() => ui.click('Put it back'), '/t/7');
  await expect.poll((await visit(user.thread, tab)).text).toContain('<b>in bold type</b>');
  await tab.close();

  await ui.page.bringToFront();
  await ui.click('Discard the text');
  await expect.poll(() => stage.rows('texts')).toEqual([]);
});

test('an article that was refused comes back with its title, and is forgotten once it is confirmed', async () => {
  const [site, text] = [add(), textOf('one')];
  site.routes['POST /posts'] = () => html('Page expired', 419);
  const author = await openSite(site);
  await author.write(text);
  await author.click();
  await waitForState(author.page, 'failed');
  const tab = await tabOpenedBy(() => guardUi(author.page).click('Put it back'), '/write');
  const values = () =>
    tab.evaluate((...fields) => fields.map((each) => document.querySelector(each).value), TITLE, BODY);
  await expect.poll(values).toEqual([text.title, text.body]);

  site.routes['POST /posts'] = undefined;
  await tab.evaluate(() => document.querySelector('[sim=publish]').click());
  await expect.poll(() => site.posts).toMatchObject([text]);
  await expect.poll(() => stage.rows('texts')).toEqual([]);
  await tab.close();
});

test('a lost text outlasts the next post, and its card does not follow the tab to another site', async () => {
  const user = await open({ clears: 'at once' });
  for (const [at, text] of ['The site refused this one.', COMMENT].entries()) {
    user.thread.failure = at === 0 ? 'expired 403' : '504 before storing';
    await user.type(text);
    await user.key();
    await stage.withoutPauses(user.ui.waitForText(at === 0 ? 'refused the post' : 'has not said'));
  }
  expect(await stage.rows('texts')).toHaveLength(2);
  await user.page.goto(`${add().origin}/write`);
  await waitForState(user.page, 'ready');
  expect(await user.ui.buttons()).toEqual([]);
});

test('a text that is a week old is deleted', async () => {
  const at = Date.now() - 7 * 86_400_000;
  const owner = { platform: 'site:https://old.example', account: '', title: '' };
  const times = { openedAt: at, pressedAt: at, changedAt: at };
  const rowsOf = (id: string, age: number) => ({
    attempt: { ...owner, ...times, id, editorId: id, editorUrl: '', body: '', repeats: 0, state: 'failed' },
    text: { ...owner, editorId: id, attemptId: id, url: '', text: id, name: '', at: at - age },
  });
  const rows = [rowsOf('old', 1_000), rowsOf('young', -3_600_000)];
  await stage.put(
    'attempts',
    rows.map(({ attempt }) => attempt),
  );
  await stage.put(
    'texts',
    rows.map(({ text }) => text),
  );
  await expect.poll(() => stage.rows('texts')).toMatchObject([{ text: 'young' }]);
});
