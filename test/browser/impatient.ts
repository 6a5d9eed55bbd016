import type { Page } from 'puppeteer-core';
import { type Dashboard, dashboard } from './dashboard-page';

/** A user who double-clicks every control. Whatever a test counts must still happen once. */
export function impatient(page: Page): Dashboard {
  const ui = dashboard(page);
  return { ...ui, click: (name) => ui.click(name, 2) };
}
