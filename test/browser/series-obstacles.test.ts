import { expect, inject, test } from 'vitest';
import { newProgress } from '@/features/series/model/model';
import { createSites, until, waitForState } from '../harness';
import { command } from '../harness/commands';
import { expectAccessible } from './accessible';
import { dashboard } from './dashboard-page';
import { dateIn, SeriesIthelp, seriesOn, timesWithRunIn, useSeriesStage } from './series-stage';
import { BODY, useStage } from './stage';

const ithelp = new SeriesIthelp();
const blog = createSites().find(({ id }) => id === 'wordpress-block');
const stage = useStage([ithelp, blog]);
const series = useSeriesStage(stage);

const checkToday = () => command(stage.session, 'series-check', { id: 's' });
const unscheduled = () => stage.put('series', [seriesOn('ithelp', ithelp.user, { scheduled: false })]);

async function openSeries() {
  const ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.open('series');
  return ui;
}

test('a second click on Add or Remove takes no other draft, each can be undone, and queueing settles a title', async () => {
  await series.signIn(ithelp);
  for (const title of ['Day 2: other words', 'Day 2: more words']) ithelp.addDraft(title, BODY);
  await unscheduled();
  expect(await checkToday()).toEqual({ kind: 'unqueued' });
  const ui = await openSeries();
  const days = async () => (await stage.rows('seriesEntries')).map(({ day }) => day);
  const places = (name: string) =>
    ui.run(
      (text) =>
        [...document.querySelectorAll('button')]
          .filter((each) => each.textContent === text)
          .map((each) => [each.offsetLeft, each.offsetTop, each.disabled]),
      name,
    );
  const clickInPlace = async (name: string) => {
    const [[x, y], ...others] = await until(async () => (await places(name)).length > 0 && places(name), name);
    await ui.click(name);
    await expect.poll(() => places(name)).toEqual([[x, y, true], ...others]);
  };

  await ui.click('Add drafts');
  await clickInPlace('Add');
  await ui.sees('Queued for day 2');
  await expectAccessible(ui.page);
  await ui.click('Undo');
  await expect.poll(days).toEqual([]);
  await expect.poll(ui.text).not.toContain('Queued for');
  await ui.click('Add');
  await expect.poll(days).toEqual([2]);
  await ui.click('Close');
  await clickInPlace('Remove');
  expect(await days()).toEqual([]);
  await ui.click('Undo');
  await expect.poll(days).toEqual([2]);
  expect(await checkToday()).toEqual({ kind: 'ready' });
});

test("a new series begins on its own zone's today, until the author sets a day", async () => {
  const ui = await openSeries();
  const start = () => ui.run(() => document.querySelector<HTMLInputElement>('dialog [type=date]').value);
  await ui.click('New series');
  // These two never have the same date.
  for (const timeZone of ['Pacific/Pago_Pago', 'Pacific/Kiritimati']) {
    await ui.fill('Time zone', timeZone);
    await expect.poll(async () => (await start()) === new Date().toLocaleDateString('sv', { timeZone })).toBe(true);
  }
  await ui.fill('First day', dateIn(5));
  await ui.fill('Time zone', 'UTC');
  await ui.fill('Name', 'Later');
  expect(await start()).toBe(dateIn(5));
});

test('a deleted draft leaves the quarantine, and stays in it while the drafts cannot be read', async () => {
  await series.signIn(ithelp);
  const hit = { rule: 'secret', hit: { kind: 'Token', line: 1, masked: '••••' } };
  const held = ({ id, title }) => ({ platform: 'ithelp', id, title, seriesId: 's', failures: [hit] });
  await stage.put('quarantine', [held(ithelp.addDraft('Kept', BODY)), held({ id: '1', title: 'Deleted' })]);
  await unscheduled();
  await ithelp.setFaults({ list: 'signed-out' });
  await command(stage.session, 'series-drafts', { id: 's' });
  const ui = await openSeries();
  await ui.sees('In quarantine: Deleted');
  await ithelp.setFaults({});
  await ui.click('Read posts now');
  await ui.sees('Your posts were read at');
  expect((await stage.rows('quarantine')).map(({ title }) => title)).toEqual(['Kept']);
});

test('on WordPress, the early check finds unsaved changes in an open tab, and a date of the draft’s own', async () => {
  const page = await stage.session.newPage();
  await blog.open(page);
  await blog.fill(page, { title: 'Day 2: Closures', body: BODY });
  await blog.saveDraft(page);
  await stage.put('series', [seriesOn(`wordpress:${blog.origin}`, '1', { scheduled: false })]);
  expect(await checkToday()).toEqual({ kind: 'ready' });
  await blog.fill(page, { body: `${BODY} And a better ending.` });
  expect(await checkToday()).toEqual({ kind: 'unsaved' });

  await page.evaluate("wp.data.dispatch('core/editor').editPost({ date: '2020-02-02T10:00:00' })");
  await blog.saveDraft(page);
  await page.close();
  await stage.put('series', [seriesOn(`wordpress:${blog.origin}`, '1', timesWithRunIn(59))]);
  expect(await series.outcome('check')).toEqual({ kind: 'dated', at: Date.parse('2020-02-02T10:00Z') });
  await dashboard(await stage.session.openExtensionPage('options.html')).sees('has a date of its own');
});

test("a reserve that was saved with an earlier day's date goes out with today's", async () => {
  await series.signIn(ithelp);
  const { id, title } = ithelp.addDraft(`Notes of ${dateIn(-1)}`, BODY);
  const yesterday = { rounds: {}, told: {}, skipped: [], dated: [id] };
  await stage.put('seriesProgress', [{ ...newProgress('s', Date.now()), days: { [dateIn(-1)]: yesterday } }]);
  await stage.put('seriesEntries', [{ platform: 'ithelp', id, title, seriesId: 's', role: 'reserve', order: 1 }]);
  await stage.put('series', [seriesOn('ithelp', ithelp.user)]);
  expect(await series.outcome('run')).toEqual({ kind: 'sent' });
  expect(await stage.titles(ithelp)).toEqual([`Notes of ${dateIn(0)}`]);
});

test('a series that is deleted during its run presses nothing, and closes its tab', async () => {
  await series.signIn(ithelp);
  ithelp.addDraft('Day 2: Closures', BODY);
  await stage.put('series', [seriesOn('ithelp', ithelp.user)]);
  await until(async () => (await series.progress())?.tab, 'the tab');
  await stage.wipe();
  await series.expectNoEditorTab();
  expect(ithelp.publishRequests).toBe(0);
});

test.runIf(inject('browser') === 'firefox')('an account is read, published and opened in its container', async () => {
  const cookieStoreId = 'firefox-container-2';
  const containersOf = (end: string) =>
    stage.session.evaluate(
      async (path) =>
        (await chrome.tabs.query({})).filter(({ url }) => url?.endsWith(path)).map((tab) => tab.cookieStoreId),
      end,
    );
  ithelp.switchAccount('bob');
  await series.signIn(ithelp);
  ithelp.switchAccount('alice');
  const page = await stage.session.newWindow({ cookieStoreId }, ithelp.origin);
  await ithelp.open(page);
  await ithelp.fill(page, { title: 'Lost', body: BODY });
  await ithelp.prepare(page);
  await waitForState(page, 'ready');
  await expect
    .poll(() => stage.rows('containers'))
    .toEqual([{ platform: 'ithelp', account: ithelp.user, cookieStoreId }]);
  await page.close();

  ithelp.addDraft('Day 2: Closures', BODY);
  expect(await command(stage.session, 'series-account', { platform: 'ithelp' })).toEqual({ account: ithelp.user });
  await stage.put('series', [seriesOn('ithelp', ithelp.user)]);
  expect(await series.outcome('run')).toEqual({ kind: 'sent' });
  await expect.poll(series.alerts).toEqual([expect.stringMatching(/^ok .*day 2 is confirmed/)]);
  expect(await ithelp.posts()).toMatchObject([{ title: 'Day 2: Closures', account: 'alice' }]);
  await series.expectNoEditorTab();

  const [{ id: attemptId }] = await stage.rows('attempts');
  await command(stage.session, 'act', { attemptId, action: 'open-posts' });
  await expect.poll(() => containersOf('/articles')).toEqual([cookieStoreId]);
  const ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.open('platforms');
  const link = `document.querySelector('a[href$="/${ithelp.user}/articles"]')`;
  await until(() => ui.page.evaluate(`${link}?.textContent === 'Open my posts'`), 'the link');
  await ui.page.evaluate(`${link}.click()`);
  await expect.poll(() => containersOf('/articles')).toEqual([cookieStoreId, cookieStoreId]);
});
