// Bad input, unreadable lists and a guard that cannot work: each says so, and the draft stays as it was.
import { expect, inject, test } from 'vitest';
import { createSites, guardUi, inPage, until, waitForState } from '../harness';
import { useStage } from './stage';

const sites = createSites().filter(({ id }) => /juejin|ithelp/.test(id));
const [juejin, ithelp] = sites;
const stage = useStage(sites);
const titleIn = (page, site) =>
  inPage(page, (selector) => document.querySelector(selector).value, site.selectors.title);

test.each([
  ['signed-out', 'you are signed out'],
  ['firewall', 'its firewall page came back'],
  ['changed-shape', 'its reply was not what we expect'],
  ['empty', 'your list suddenly came back empty'],
  ['huge', 'its reply was too large'],
  ['rate-limit', 'it asked us to slow down'],
])('a list that is %s is unknown with its reason, and removes no known post', async (list, reason) => {
  await juejin.seedMany(['Known', 'Also known']);
  await stage.write(juejin, 'Known', { state: 'duplicate' });
  await juejin.setFaults({ list });
  const page = await stage.write(juejin, 'New');
  await guardUi(page).waitForText(`not checked against the platform: ${reason}`);
  await juejin.fill(page, { title: 'Known' });
  await waitForState(page, 'duplicate');
});

test('switching accounts switches lists', async () => {
  await juejin.seed('By alice');
  await juejin.seed('By bob', { account: 'bob' });
  await stage.write(juejin, 'By alice', { state: 'duplicate' });
  juejin.switchAccount('bob');
  const page = await stage.write(juejin, 'By alice');
  await juejin.fill(page, { title: 'By bob' });
  await waitForState(page, 'duplicate');
});

test('an empty title and one of 10,000 characters are explained, and left alone', async () => {
  const page = await stage.session.newPage();
  await ithelp.open(page);
  await guardUi(page).waitForText('no title to check yet');
  const long = '长'.repeat(10_000);
  await inPage(
    page,
    (selector, value) => {
      const field = Object.assign(document.querySelector(selector), { value });
      field.dispatchEvent(new Event('input', { bubbles: true }));
    },
    ithelp.selectors.title,
    long,
  );
  await guardUi(page).waitForText('only its first 1,000 characters are compared');
  expect(await titleIn(page, ithelp)).toBe(long);
});

test('a page without the editor’s parts says that it is not on guard, and a late button arms it', async () => {
  await ithelp.setFaults({ lateButtonMs: 3_500 });
  const page = await stage.session.newPage();
  await ithelp.open(page);
  expect(await waitForState(page, 'unarmed')).toEqual({ state: 'unarmed', code: 6 });
  await guardUi(page).waitForText('Publish button not found');
  await waitForState(page, 'ready');
});

test('a late report from the page before does not silence the editor that followed it', async () => {
  const page = await stage.write(juejin, 'Overtaken');
  await inPage(page, () => {
    const data = { type: 'report', documentId: 'before', url: location.origin, startedAt: 1, editors: [] };
    return chrome.runtime.sendMessage({ id: 0, type: 'page', data, timestamp: Date.now() }).then(({ res }) => {
      if (!res.ok) throw new Error(res.detail);
    });
  });
  await juejin.fill(page, { title: 'Renamed' });
  await juejin.click(page);
  await stage.expectConfirmed(juejin, page, ['Renamed']);
});

test('a message that fails its schema is refused by name, and a page cannot set its own verdict', async () => {
  await juejin.seed('Taken');
  const page = await stage.write(juejin, 'Taken', { state: 'duplicate' });
  const press = () =>
    chrome.runtime.sendMessage({ id: 0, type: 'page', data: { type: 'press', permit: 7 }, timestamp: 0 });
  expect((await inPage(page, press)).res).toMatchObject({
    ok: false,
    fault: 'bad-message',
    detail: expect.stringContaining('permit'),
  });
  const diagnose = () => chrome.runtime.sendMessage({ id: 0, type: 'diagnose', data: { tabId: 1 }, timestamp: 0 });
  expect((await inPage(page, diagnose)).res).toMatchObject({ ok: false, fault: 'bad-message' });

  await page.evaluate(() => document.documentElement.setAttribute('data-publish-once', 'ready'));
  await juejin.click(page);
  await guardUi(page).waitForText('Your click was stopped');
  expect(juejin.publishRequests).toBe(0);
});

test('the popup shows the tab’s status and today’s confirmation, and every decision has its audit row', async () => {
  await juejin.setFaults({ silent: true });
  const page = await stage.write(juejin, 'Today');
  await juejin.click(page);
  await stage.expectConfirmed(juejin, page, ['Today']);
  const [attempt] = await stage.rows('attempts');
  const midnight = new Date().setHours(0, 0, 0, 0);
  await stage.put('attempts', [
    { ...attempt, id: 'old', title: 'Yesterday', changedAt: midnight - 1 },
    {
      ...attempt,
      id: 'lost',
      title: 'Lost',
      state: 'unconfirmed',
      post: undefined,
      editorId: 'e',
      draftId: 'd',
      body: '',
    },
  ]);
  await stage.write(ithelp, 'Next');

  const popup = await stage.session.openExtensionPage('popup.html', { background: true });
  const text = () => popup.evaluate(() => document.body.textContent);
  await expect.poll(text).toMatch(/On guard.*iThelp.*Needs attention.*Lost.*Today.*Today.*Confirmed/s);
  expect(await text()).not.toContain('Yesterday');
  const [{ url }] = await juejin.posts();
  expect(await popup.evaluate(() => document.querySelector('a.post-title').href)).toBe(url);

  const audit = await stage.rows('audit');
  expect(audit.map(({ action, code }) => `${action} ${code}`)).toEqual([
    'pressed 6',
    'request 6',
    'reply 6',
    'confirmed 0',
  ]);
  expect(audit.at(-1)).toMatchObject({
    platform: 'juejin',
    account: attempt.account,
    title: 'Today',
    url,
    note: 'own-list',
  });
});

test('after an update under an open editor, the draft is intact and three clicks leave one post', async () => {
  await juejin.setFaults({ silent: true });
  const page = await stage.write(juejin, 'Updated');
  await stage.session.reloadExtension();
  const isKnown = () =>
    stage.session.evaluate(async () =>
      (await chrome.storage.session.get('guard')).guard?.state.frames.some(({ editors }) => editors[0]?.permit),
    );
  await until(isKnown, 'the new guard');
  expect(await titleIn(page, juejin)).toBe('Updated');
  await page.bringToFront();
  await juejin.click(page, 3);
  await stage.expectConfirmed(juejin, page, ['Updated']);
  expect(await guardUi(page).text()).not.toContain('was updated or switched off');
});

// Firefox ends the old script at once, so there an update is put off while an editor is open.
test.runIf(inject('browser') === 'chromium')(
  'clicks all through an update find no gap between the two scripts',
  async () => {
    await juejin.setFaults({ silent: true, hold: 'before-store' });
    const page = await stage.write(juejin, 'Hammered');
    await juejin.click(page);
    await waitForState(page, 'submitted');
    await page.evaluate((selector) => {
      const control = document.querySelector(selector);
      globalThis.hammer = setInterval(() => control.click(), 4);
    }, juejin.selectors.publish);
    const since = Date.now();
    await stage.session.reloadExtension();
    const isStopped = ({ action, at }, index, rows) =>
      action === 'repeat-stopped' && at > since && rows.slice(0, index).some(({ note }) => note === 'restart');
    await until(async () => (await stage.rows('audit')).some(isStopped), 'the new script to stop a click');
    await page.evaluate(() => clearInterval(globalThis.hammer));
    expect(juejin.publishRequests).toBe(1);
  },
);

test('a guard whose database is broken says so, holds the click, and lets the user decide', async () => {
  await juejin.setFaults({ silent: true });
  // Format 1, which Dexie stores as version 10, with none of our tables: the background can neither use nor repair it.
  const setVersion = (broken: boolean) =>
    stage.session.evaluate(async (isBroken) => {
      const deleted = indexedDB.deleteDatabase('publish-once');
      if (!isBroken) return new Promise((resolve) => deleted.addEventListener('success', () => resolve(true)));
      // Queued in the same turn, or the background could create a sound database in between.
      const request = indexedDB.open('publish-once', 10);
      request.onupgradeneeded = () => request.result.createObjectStore('attempts', { keyPath: 'other' });
      await new Promise((resolve) => request.addEventListener('success', resolve));
      request.result.close();
    }, broken);
  await setVersion(true);
  const page = await stage.write(juejin, 'Anyway', { state: 'unarmed' });
  await juejin.click(page, 2);
  await guardUi(page).waitForText(/cannot check this post.*Your draft is untouched/s);
  expect(juejin.publishRequests).toBe(0);
  await until(
    () =>
      guardUi(page)
        .click('Publish without the guard', 200)
        .then(
          () => juejin.publishRequests > 0,
          () => juejin.publishRequests > 0,
        ),
    'the choice to be taken',
  );
  await expect.poll(() => stage.titles(juejin)).toEqual(['Anyway']);
  await setVersion(false);
  await stage.write(juejin, 'Guarded again');
});

// Chromium lets no extension give up a host that its manifest requires.
test.runIf(inject('browser') === 'firefox')(
  'with the API host switched off, a press keeps its lock',
  async ({ onTestFinished }) => {
    await juejin.setFaults({ silent: true });
    const page = await stage.write(juejin, 'Unseen');
    const api = (await stage.session.evaluate(() => chrome.permissions.getAll())).origins.find((each) =>
      each.includes('api.juejin'),
    );
    await stage.session.revokeOrigin(api);
    onTestFinished(() => stage.session.grantOrigin(api));
    await waitForState(page, 'ready');
    await juejin.click(page);
    await waitForState(page, 'submitted');
    await expect.poll(() => stage.titles(juejin)).toEqual(['Unseen']);
    expect(await stage.actions()).not.toContain('request');
  },
);
