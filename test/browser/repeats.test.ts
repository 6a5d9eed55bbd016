// Every way to press again while the result is unknown. The reply is held back, so the page stays silent.
import { describe, expect, test } from 'vitest';
import { clickOn, createSites, guardUi, inPage, until, waitForState } from '../harness';
import { BODY, useStage } from './stage';

const sites = createSites().filter(({ id }) => /juejin|ithelp|wordpress/.test(id));
const [juejin, ithelp, block, classic] = sites;
const stage = useStage(sites);

async function pressAndHold(site, title = 'Once') {
  await site.setFaults({ silent: true, hold: 'before-store' });
  const page = await stage.write(site, title);
  await site.click(page);
  await waitForState(page, 'submitted');
  await expect.poll(() => site.publishRequests).toBe(1);
  return page;
}

const isCovered = (page) => inPage(page, () => document.elementFromPoint(5, 5).matches('html > div'));

const stopped = (count: number) =>
  expect
    .poll(async () => (await stage.actions()).filter((action) => action === 'repeat-stopped').length)
    .toBeGreaterThanOrEqual(count);

const tabUrl = (page) =>
  stage.session.evaluate(async (tabId) => {
    const views = await chrome.runtime.getContexts({ tabIds: [tabId] });
    return views[0]?.documentUrl ?? '';
  }, stage.session.tabId(page));

describe.each([juejin, ithelp].map((site) => [site.id, site]))('%s', (_id, site) => {
  test('the overlay covers the page, and shrunk it still stops clicks, keys and scripts', async () => {
    const page = await pressAndHold(site);
    await guardUi(page).waitForText(/Sent, result unknown.*Clicked.*Request sent.*Reply\s+waiting/s);
    await until(() => isCovered(page), 'the overlay');

    const focusControl = () =>
      inPage(page, (selector) => document.querySelector(selector).focus(), site.selectors.publish);
    const ways = [
      () => site.click(page),
      () => focusControl().then(() => page.keyboard.press('Enter')),
      () => focusControl().then(() => page.keyboard.press(' ')),
      () => site.scriptClick(page),
    ];
    for (const [index, pressAgain] of ways.entries()) {
      await guardUi(page).click('Shrink');
      await expect.poll(() => isCovered(page)).toBe(false);
      await pressAgain();
      await stopped(index + 1);
    }
    site.release();
    await stage.expectConfirmed(site, page, ['Once']);
    expect(site.publishRequests).toBe(1);
  });

  test('a second tab with the same title, or the same text under a new title, is locked', async () => {
    await pressAndHold(site);
    for (const title of ['once', 'Another title']) {
      const second = await stage.write(site, title, { body: `Once: ${BODY}`, state: 'submitted' });
      await site.click(second);
      await guardUi(second).waitForText('Sent, result unknown');
    }
    await stopped(2);
    const other = await stage.write(site, 'A different post');
    await site.click(other);
    await expect.poll(() => site.publishRequests).toBe(2);
    site.release();
    await expect.poll(async () => (await stage.titles(site)).sort()).toEqual(['A different post', 'Once']);
  });

  test('of two tabs that press the same title at the same moment, one goes through', async () => {
    await site.setFaults({ silent: true });
    const pages = [await stage.write(site, 'Race'), await stage.write(site, 'Race')];
    await Promise.all(pages.map((page) => site.scriptClick(page)));
    const ends = await Promise.all(pages.map((page) => waitForState(page, ['confirmed', 'duplicate'])));
    expect(ends.map(({ code }) => code).sort()).toEqual([0, 5]);
    expect(site.publishRequests).toBe(1);
  });

  test('after a success, Back and Publish gives 5 or finds no editor', async () => {
    const page = await stage.write(site, 'Back');
    await site.click(page);
    await stage.expectConfirmed(site, page, ['Back']);
    const before = await inPage(page, () => performance.timeOrigin);
    await inPage(page, () => history.back());
    const isEditor = () => inPage(page, (selector) => Boolean(document.querySelector(selector)), site.selectors.title);
    // Without the back/forward cache, iThelp answers a published draft's address with a redirect.
    const isReloaded = () =>
      inPage(page, (origin) => performance.timeOrigin !== origin && document.readyState === 'complete', before);
    await until(async () => (await isEditor()) || isReloaded(), 'the way back');
    if (!(await isEditor())) return expect(site.publishRequests).toBe(1);
    const { state } = await waitForState(page, ['duplicate', 'ready']);
    // Juejin words the button of a published draft as an update.
    if (state === 'ready') await guardUi(page).waitForText('Editing a published post');
    else {
      await site.prepare(page);
      await site.click(page);
      await guardUi(page).waitForText('Already published');
    }
    expect(site.publishRequests).toBe(1);
  });
});

test('a reload, a new title and a stopped worker do not open the lock', async () => {
  const page = await pressAndHold(juejin);
  await stage.session.killWorker();
  await page.reload();
  await until(() => isCovered(page), 'the overlay');
  await guardUi(page).click('Shrink');
  await juejin.fill(page, { title: 'A new title', body: 'And a wholly new text, of some length.' });
  await juejin.prepare(page);
  await juejin.click(page);
  await stopped(1);
  expect(juejin.publishRequests).toBe(1);
});

test('a restart keeps the lock, and the attempt is confirmed with no tab open', async () => {
  await pressAndHold(juejin);
  await stage.session.restart();
  const page = await stage.write(juejin, 'Once', { state: 'submitted' });
  await juejin.click(page);
  await stopped(1);
  await juejin.signIn(page);
  await page.close();
  juejin.release();
  await expect.poll(async () => (await stage.rows('attempts'))[0].state, { timeout: 30_000 }).toBe('confirmed');
  expect(await stage.titles(juejin)).toEqual(['Once']);
});

test('requestSubmit() and form.submit() send nothing more', async () => {
  await ithelp.setFaults({ silent: true, publish: 'vanish' });
  const page = await stage.write(ithelp, 'Form');
  await ithelp.click(page);
  await expect.poll(stage.actions).toContain('reply');
  const submit = (how: string) =>
    inPage(
      page,
      (selector, method) => {
        const button = document.querySelector(selector);
        if (method === 'requestSubmit') return button.form.requestSubmit(button);
        button.form.action = button.formAction;
        return button.form.submit();
      },
      ithelp.selectors.publish,
      how,
    );
  await submit('requestSubmit');
  await stopped(1);
  await submit('submit');
  await stopped(2);
  expect(ithelp.publishRequests).toBe(1);
});

test.each([ithelp, classic].map((site) => [site.id, site]))(
  '%s: F5 on the error page does not post the form again',
  async (_id, site) => {
    await site.setFaults({ publish: '504-after-store' });
    const page = await stage.write(site, 'F5');
    await site.click(page);
    await stage.expectConfirmed(site, page, ['F5']);
    await inPage(page, () => location.reload());
    await stopped(1);
    await expect.poll(() => tabUrl(page)).toContain('stopped.html');
    expect(site.publishRequests).toBe(1);
  },
);

test('a page that acts on pointerdown sends one request', async () => {
  await juejin.setFaults({ silent: true, actOnPointerdown: true });
  const page = await stage.write(juejin, 'Pointer');
  await juejin.click(page, 18);
  await stage.expectConfirmed(juejin, page, ['Pointer']);
});

test('a held Enter key sends one request and decides nothing', async () => {
  await juejin.setFaults({ silent: true });
  const page = await stage.write(juejin, 'Enter');
  await inPage(page, (selector) => document.querySelector(selector).focus(), juejin.selectors.publish);
  for (let repeat = 0; repeat < 40; repeat++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await stage.expectConfirmed(juejin, page, ['Enter']);
});

test('an editor that empties itself keeps the title of the press, and the pasted copy is stopped', async () => {
  await juejin.setFaults({ silent: true, emptyEditorOnPress: true });
  const page = await stage.write(juejin, 'Emptied');
  await juejin.click(page);
  await stage.expectConfirmed(juejin, page, ['Emptied']);
  await juejin.fill(page, { title: 'Emptied', body: BODY });
  await juejin.prepare(page);
  await juejin.click(page);
  await guardUi(page).waitForText('Already published');
  expect(juejin.publishRequests).toBe(1);
});

test('a script that sets the title and clicks in the same instant is checked first', async () => {
  await ithelp.seed('Taken');
  const page = await stage.write(ithelp, 'Free');
  const setAndClick = (text: string) =>
    inPage(
      page,
      ({ title, publish }, value) => {
        document.querySelector(title).value = value;
        for (let click = 0; click < 3; click++) document.querySelector(publish).click();
      },
      ithelp.selectors,
      text,
    );
  await setAndClick('Taken');
  await guardUi(page).click('Go back');
  await setAndClick('Fresh');
  await stage.expectConfirmed(ithelp, page, ['Taken', 'Fresh']);
});

test('WordPress: a reply that is not JSON ends confirmed, and the overlay corrects the editor', async () => {
  await block.setFaults({ publish: 'php-warning' });
  const page = await stage.write(block, 'Warning');
  await block.click(page);
  await stage.expectConfirmed(block, page, ['Warning']);
  await guardUi(page).waitForText('The editor’s error is wrong');
});

test('WordPress: a held click is sent on with its button’s name', async () => {
  const page = await stage.write(classic, 'Before');
  await inPage(page, () => {
    document.querySelector('#title').value = 'After';
    document.querySelector('#publish').click();
  });
  await stage.expectConfirmed(classic, page, ['After']);
});

test('a dialog that came with a press lets no second one through once the result is closed', async () => {
  const page = await pressAndHold(juejin);
  await page.evaluate(() => {
    const panel = '<div role="dialog" style="position: fixed; top: 0"><button id="again">确定并发布</button></div>';
    document.body.insertAdjacentHTML('beforeend', panel);
    document.querySelector('#again').onclick = () => document.body.toggleAttribute('pressed', true);
  });
  juejin.release();
  await waitForState(page, 'confirmed');
  await guardUi(page).click('Close');
  await expect.poll(guardUi(page).buttons).toEqual([]);

  await clickOn(page, '#again');
  await guardUi(page).waitForText('Your click was stopped');
  expect(await page.$('body[pressed]')).toBe(null);
  expect(await stage.titles(juejin)).toEqual(['Once']);
});
