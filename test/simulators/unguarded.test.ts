// The sites with no extension. A guard test means something only if the same steps do harm without the guard.
import { afterAll, beforeAll, beforeEach, describe, expect, inject, test } from 'vitest';
import { createSites, type Session, until } from '../harness';
import { openBrowser } from '../harness/served-browser';

const sites = createSites();
let session: Session;
let close: () => Promise<void>;

beforeAll(async () => {
  ({ session, close } = await openBrowser(inject('browser'), sites, { extensionDir: false }));
});

afterAll(() => close?.());

describe.each(sites.map((site) => [site.id, site]))('%s, unguarded', (id, site) => {
  const isSimulated = !id.startsWith('wordpress');
  // The simulators share their driver and their faults, so a script's request and a form stand for the rest.
  const checksDriver = inject('playsEverything') || ['juejin', 'ithelp'].includes(id);
  const titles = async (...states) => (await site.posts(...states)).map(({ title }) => title);

  async function write(title) {
    const page = await session.newPage();
    await site.open(page);
    await site.fill(page, { title, body: 'Some text.' });
    await site.prepare(page);
    return page;
  }

  beforeEach(async () => {
    await session.closePages();
    await site.reset();
  });

  test('a second editor posts a title again, and so does each click where a draft is stored anew', async () => {
    await site.click(await write('标题 & <b>'));
    await expect.poll(titles).toEqual(['标题 & <b>']);
    await site.setFaults({ silent: isSimulated });
    const clicks = isSimulated ? 3 : 1;
    await site.click(await write('标题 & <b>'), clicks);
    await expect.poll(titles).toEqual(Array(1 + clicks).fill('标题 & <b>'));
    expect((await site.posts()).slice(0, 2).filter(({ isAssumed }) => isAssumed)).toEqual([]);
  });

  test.runIf(checksDriver)('saving a draft and updating a post publish nothing', async () => {
    const page = await session.newPage();
    await site.open(page);
    await site.fill(page, { title: 'Draft', body: 'Some text.' });
    await site.saveDraft(page);
    expect(await titles('draft')).toEqual(['Draft']);

    await site.openEdit(page, await site.seed('Old'));
    await site.fill(page, { title: 'New', body: 'Other text.' });
    await site.update(page);
    expect(await titles()).toEqual(['New']);
    expect(site.publishRequests).toBe(0);
  });

  test.runIf(checksDriver)('the browser does not resend a publish whose connection dropped', async () => {
    await site.setFaults({ publish: 'drop-after-store' });
    const page = await write('Dropped');
    await site.click(page);
    const gaveUp = (title) =>
      Boolean(!document.querySelector(title) || document.querySelector('[sim=toast], .is-error'));
    await until(() => page.evaluate(gaveUp, site.selectors.title), 'an error page or message');
    expect(site.publishRequests).toBe(1);
    expect(await titles()).toEqual(['Dropped']);
  });

  test
    .runIf(isSimulated && checksDriver)
    .each([
      { renameClasses: true, disguiseButton: true },
      { hostilePage: true, dialog: 'captcha' },
      { dialog: 'confirm', lateRequestMs: 50 },
      { actOnPointerdown: true, emptyEditorOnPress: true },
      { lateButtonMs: 300, replaceButton: true },
      ...(site.supports({ checkForbid: true }) ? [{ checkForbid: true }] : []),
    ])('the driver publishes once with %j', async (faults) => {
    await site.setFaults(faults);
    const page = await write('Awkward');
    await site.click(page);
    if (faults.dialog) await site.answerDialog(page, 'accept');
    await expect.poll(() => site.posts()).toMatchObject([{ title: 'Awkward', body: 'Some text.' }]);
  });
});
