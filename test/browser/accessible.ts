import axe from 'axe-core';
import type { Page } from 'puppeteer-core';
import { expect, inject } from 'vitest';

/** Fails on any axe violation, in light and in dark. Firefox gets the same markup, and cannot switch the scheme. */
export async function expectAccessible(page: Page): Promise<void> {
  const browser = inject('browser');
  if (browser === 'firefox' && !inject('playsEverything')) return;
  if (!(await page.evaluate('Boolean(window.axe)'))) await page.evaluate(axe.source);
  for (const value of browser === 'chromium' ? ['dark', 'light'] : [undefined]) {
    if (value) await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    const violations =
      await page.evaluate(`axe.run({ resultTypes: ['violations'], preload: false }).then(({ violations }) =>
      violations.map(({ id, nodes }) => id + ': ' + nodes.map(({ html }) => html).join(' ')))`);
    expect.soft(violations, value).toEqual([]);
  }
}
