// The overlay as a dialog, and the preflight stop that every platform has.

import axe from 'axe-core';
import { expect, inject, test } from 'vitest';
import { createSites, guardUi, inPage, waitForState } from '../harness';
import { command } from '../harness/commands';
import { useStage } from './stage';

const juejin = createSites().find(({ id }) => id === 'juejin');
const stage = useStage([juejin]);
const TOKEN = ['ghp', 'k3Jd8Qw1Zr7Tn5Vb2Xc9Lm4Hs6Pf0Gy8AeUi'].join('_');

/** Runs axe where the extension's scripts run, with the closed shadow roots opened to it. */
function violations(page) {
  const source = `async () => {
    Object.defineProperty(Element.prototype, 'shadowRoot', { configurable: true, get() { return this instanceof HTMLElement ? chrome.dom.openOrClosedShadowRoot(this) : null; } });
    ${axe.source};
    const { violations, passes } = await window.axe.run([...document.querySelectorAll('html > div')]);
    return { found: violations.map(({ id, nodes }) => id + ': ' + nodes[0].html), passed: passes.map(({ id }) => id) };
  }`;
  return inPage(page, { toString: () => source } as never);
}

const focused = (page) =>
  inPage(page, () => {
    const host = document.activeElement;
    const inner = (host.openOrClosedShadowRoot ?? chrome.dom?.openOrClosedShadowRoot(host))?.activeElement;
    return inner?.matches('dialog') ? 'dialog' : inner?.textContent;
  });

test('the stop takes the focus, is worked by keyboard, and Escape goes back', async () => {
  await juejin.seed('Taken');
  const page = await stage.write(juejin, 'Taken', { state: 'duplicate' });
  await juejin.click(page);
  await expect.poll(() => focused(page)).toBe('dialog');
  for (const next of ['Taken', 'Go back', 'This title repeats', 'Publish again anyway']) {
    await page.keyboard.press('Tab');
    expect(await focused(page)).toBe(next);
  }
  await page.keyboard.press('Enter');
  await expect.poll(() => focused(page)).toBe('Cancel');
  await page.keyboard.press('Escape');
  await expect.poll(guardUi(page).buttons).toEqual([]);
  expect(juejin.publishRequests).toBe(0);
});

// Firefox does not let a content script redefine what axe reads.
test.runIf(inject('browser') === 'chromium')(
  'axe finds nothing in the stop, the lock, the result or the pointing panel',
  async () => {
    const expectClean = async (page, text: string) => {
      await guardUi(page).waitForText(text);
      expect(await violations(page)).toEqual({ found: [], passed: expect.arrayContaining(['button-name']) });
    };
    await juejin.setFaults({ silent: true, hold: 'before-store' });
    const page = await stage.write(juejin, 'Accessible');
    await juejin.click(page);
    await expectClean(page, 'result unknown');
    juejin.release();
    await expectClean(page, 'Confirmed');
    const second = await stage.write(juejin, 'Accessible', { state: 'duplicate' });
    await juejin.click(second);
    await expectClean(second, 'Your click was stopped');
    await guardUi(second).click('Go back');
    await command(stage.session, 'teach', { tabId: stage.session.tabId(second) });
    await expectClean(second, 'Guard this form');
  },
);

test('a secret in lines that CodeMirror does not draw is stopped with 7, masked, and can be overridden', async () => {
  const page = await stage.write(juejin, 'Leak');
  await page.evaluate((token) => {
    const editor = document.querySelector('.CodeMirror');
    editor.CodeMirror = {
      getValue: () => `${'A line.\n'.repeat(400)}export GITHUB_TOKEN=${token}\n${editor.textContent}`,
    };
  }, TOKEN);
  await juejin.scriptClick(page);
  expect(await waitForState(page, 'preflight')).toEqual({ state: 'preflight', code: 7 });
  const shown = await guardUi(page).waitForText('A secret on line 401');
  expect(juejin.publishRequests).toBe(0);

  await stage.decide(page, 'Publish anyway', 'Yes, publish it as it is');
  await stage.expectConfirmed(juejin, page, ['Leak']);
  expect(await stage.actions()).toEqual(expect.arrayContaining(['preflight-stopped', 'preflight-allowed']));
  const session = await stage.session.evaluate(() => chrome.storage.session.get());
  const kept = JSON.stringify([shown, session, await stage.rows('audit'), await stage.rows('attempts')]);
  expect(kept).not.toContain(TOKEN.slice(8));
  expect(kept).not.toContain('A line.');
});
