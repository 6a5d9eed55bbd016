import browser from 'webextension-polyfill';
import type { SiteDescription } from '../../core/site';
import { originsOf, platformById } from '../../platforms/support/lookup';
import { db } from '../../runtime/database';
import { serviceOrigins } from '../../runtime/service-hosts';
import { addedOrigins, hasAccess } from '../host-access';
import { clearDatabase } from './edits';
import { stopWorkers } from './in-worker';

/** Firefox's match patterns take no port. */
export function patternOf(origin: string): string {
  const { protocol, hostname } = new URL(origin);
  return `${protocol}//${hostname}/*`;
}

/** What the browser must have granted for a platform to be guarded. */
export function patternsFor(id: string): string[] {
  const platform = platformById(id);
  return platform ? originsOf(platform) : [];
}

export async function lackingAccess(ids: string[]): Promise<string[]> {
  const granted = await Promise.all(
    ids.map((id) => platformById(id)).map((platform) => !platform || hasAccess(platform)),
  );
  return ids.filter((_, index) => !granted[index]);
}

/** Must be called straight from the click. Resolves to false, and stores nothing, where the user declines. */
export async function importSite(site: SiteDescription): Promise<boolean> {
  const isGranted = await browser.permissions.request({ origins: [patternOf(site.origin)] });
  if (isGranted) await db.sites.put(site);
  return isGranted;
}

/** Gives up a site's access and what was taught about it. Its posts stay in the history. */
export async function removeSite(pattern: string): Promise<void> {
  if ((await addedOrigins()).includes(pattern)) {
    await browser.permissions.remove({ origins: [pattern] });
    const isThere = (id: string): boolean => patternsFor(id).includes(pattern);
    await db.platforms.filter(({ id }) => isThere(id)).delete();
    await db.lists.filter(({ platform }) => isThere(platform)).delete();
  }
  await db.sites.filter(({ origin }) => patternOf(origin) === pattern).delete();
}

/** The browser's grants name the user's sites, so they go too. */
export async function deleteEverything(): Promise<void> {
  stopWorkers();
  const origins = [...(await addedOrigins()), ...(await serviceOrigins())];
  await clearDatabase();
  await browser.storage.local.clear();
  if (origins.length > 0) await browser.permissions.remove({ origins });
}
