import axe from 'axe-core';
import type { Page } from 'puppeteer-core';
import { expect } from 'vitest';

/** Fails on any axe violation; in Chromium, which can switch the colour scheme, in light and in dark. */
export async function expectAccessible(page: Page, browser: string): Promise<void> {
  if (!(await page.evaluate('Boolean(window.axe)'))) await page.evaluate(axe.source);
  for (const value of browser === 'chromium' ? ['dark', 'light'] : [undefined]) {
    if (value) await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    const violations =
      await page.evaluate(`axe.run({ resultTypes: ['violations'], preload: false }).then(({ violations }) =>
      violations.map(({ id, nodes }) => id + ': ' + nodes.map(({ html }) => html).join(' ')))`);
    expect.soft(violations, value).toEqual([]);
  }
}
