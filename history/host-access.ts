import browser from 'webextension-polyfill';
import { BUILT_IN_ORIGINS, originsOf } from '../platforms/support/lookup';
import type { Platform } from '../platforms/support/platform';
import { serviceOrigins } from '../runtime/service-hosts';

/** We ask for a host with no port, as Firefox requires, but Chrome's own settings grant one port only. */
export async function hasAccess(platform: Platform): Promise<boolean> {
  if (await browser.permissions.contains({ origins: originsOf(platform) })) return true;
  const home = /:(https?:.*)/.exec(platform.id)?.[1];
  if (!home) return false;
  const { protocol, hostname, port } = new URL(home);
  const pattern = `${protocol}//${hostname}:${port || (protocol === 'https:' ? 443 : 80)}/*`;
  return browser.permissions.contains({ origins: [pattern] }).catch(() => false);
}

/** The browser's grants are the only list of added sites, wherever they were given. */
export async function addedOrigins(): Promise<string[]> {
  const [{ origins = [] }, services] = await Promise.all([browser.permissions.getAll(), serviceOrigins()]);
  const others = [...BUILT_IN_ORIGINS, ...services];
  return [...new Set(origins)].filter(
    (origin) => !others.includes(origin) && /^(?:\*|https?):|^<all_urls>$/.test(origin),
  );
}

export const ALL_SITES = '*://*/*';

export function coversAllSites(pattern: string): boolean {
  return /^(?:\*|https?):\/\/\*\/|^<all_urls>$/.test(pattern);
}

/** Must be called straight from the click. `granted` is what the browser has granted now. */
export async function guardEverywhere(isOn: boolean, granted: string[]): Promise<void> {
  if (isOn) return void (await browser.permissions.request({ origins: [ALL_SITES] }));
  const origins = [...granted.filter((pattern) => !coversAllSites(pattern)), ...(await serviceOrigins())];
  await browser.permissions.remove({ origins: granted.filter(coversAllSites) });
  // Chrome takes the narrower grants away with the wide one, and gives them back without asking.
  if (origins.length > 0 && !(await browser.permissions.contains({ origins })))
    await browser.permissions.request({ origins });
}
