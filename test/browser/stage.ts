// One browser with the built extension and one server for a test file, wiped between tests.

import { afterAll, beforeAll, beforeEach, expect, inject } from 'vitest';
import { guardUi, readState, type Session, type Site, until, WORDPRESS_PATTERN, waitForState } from '../harness';
import { command } from '../harness/commands';
import { putRows, readRows, wipe } from '../harness/database';
import { withoutPauses } from '../harness/pauses';
import type { OwnOptions } from '../harness/served-browser';
import { borrowBrowser } from '../harness/shared-browser';

export const BODY = 'A body that is long enough to tell one post from another.';

export function useStage(sites: Site[], otherHosts = [], options?: OwnOptions) {
  let session: Session;
  let close: () => Promise<void>;
  const used = new Set<Site>();

  const stage = {
    get session() {
      return session;
    },
    rows: (table: string) => readRows(session, table),
    wipe: () => wipe(session),
    put: (table: string, rows: unknown[]) => putRows(session, table, rows),
    withoutPauses: <Result>(wait: PromiseLike<Result>) => withoutPauses(session, wait),
    actions: async () => (await stage.rows('audit')).map(({ action }) => action),
    titles: async (site: Site) => (await site.posts()).map(({ title }) => title),

    /** Opens an editor, fills it in and readies its final control. */
    async write(site: Site, title: string, { body = `${title}: ${BODY}`, state = 'ready', contract = true } = {}) {
      used.add(site);
      const page = await session.newPage();
      await site.open(page);
      await site.fill(page, { title, body });
      // A passive platform's opener, taken for the final control, would have to be pressed twice if it came too early.
      if (site.passive && contract) await until(async () => (await readState(page)).state, 'a verdict');
      await site.prepare(page);
      if (state) await waitForState(page, state);
      return page;
    },

    /** A passive platform is read only when the user opens their own list. */
    async showList(site: Site, then?) {
      if (!site.passive) return;
      const since = Date.now();
      const page = await session.newPage();
      await site.openList(page);
      await until(async () => (await stage.rows('lists')).some(({ readAt }) => readAt >= since), 'the list to be read');
      await page.close();
      await then?.bringToFront();
    },

    async expectConfirmed(site: Site, page, titles: string[]) {
      await expect.poll(() => stage.titles(site)).toEqual(titles);
      await stage.showList(site, page);
      expect(await waitForState(page, 'confirmed')).toEqual({ state: 'confirmed', code: 0 });
      expect(await stage.titles(site)).toEqual(titles);
    },

    /** Takes both steps of a deliberate act. */
    async decide(page, first: string, second: string) {
      await guardUi(page).click(first);
      await guardUi(page).click(second);
    },

    use: (site: Site) => used.add(site),
  };

  beforeAll(async () => {
    ({ session, close } = await borrowBrowser(inject('browser'), [...sites, ...otherHosts], options));
    if (sites.some(({ id }) => id.startsWith('wordpress'))) await session.grantOrigin(WORDPRESS_PATTERN);
    await command(session, 'tab-status', { tabId: -1 });
    for (const site of sites) used.add(site);
  });

  beforeEach(async ({ onTestFailed }) => {
    onTestFailed(async () => console.error((await stage.rows('audit')).map(({ action, note }) => `${action} ${note}`)));
    await session.closePages();
    for (const site of sites) if (used.delete(site) || site.requests.length > 0) await site.reset();
    await wipe(session, { contractOnPassive: true });
  });

  afterAll(() => close?.());

  return stage;
}
