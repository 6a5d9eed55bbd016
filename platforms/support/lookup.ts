import type { SiteDescription } from '../../core/site';
import { anySite, SITE_PREFIX } from '../any-site';
import { BUILT_IN } from '../index';
import { WORDPRESS_PREFIX, wordpress } from '../wordpress';
import type { Platform } from './platform';

export const BUILT_IN_ORIGINS: string[] = [...new Set(BUILT_IN.flatMap(originsOf))];

/** Pages under these are never patched, whatever the user has granted. */
export const BUILT_IN_DOMAINS: string[] = [
  ...new Set(BUILT_IN.flatMap(({ hosts }) => hosts.map((host) => host.replace(/^[^.]+\.(?=.+\.)/, '')))),
];

/** The match patterns that the browser must have granted for a platform to work. */
export function originsOf({ id, hosts }: Platform): string[] {
  const scheme = id.includes(':http://') ? 'http' : 'https';
  return hosts.map((host) => `${scheme}://${host}/*`);
}

export function builtInsOn(host: string): Platform[] {
  return BUILT_IN.filter(({ hosts }) => hosts.includes(host));
}

export function isEditorAddress({ page }: Platform, address: string): boolean {
  return page.editors.some((pattern) => new RegExp(pattern).test(address));
}

/** What the user pointed at after a redesign comes before the platform's own signs. */
function withPointedParts(platform: Platform, site: SiteDescription | undefined): Platform {
  if (!site) return platform;
  const { page } = platform;
  const publish = { ...page.publish, selectors: [...site.publish, ...(page.publish.selectors ?? [])] };
  return { ...platform, page: { ...page, title: [...site.title, ...page.title], publish } };
}

/** The platform that a page belongs to. The page's origin is one that the user has granted. */
export function platformAt(address: string, site?: SiteDescription): Platform {
  const url = new URL(address);
  const onHost = builtInsOn(url.hostname);
  const builtIn = onHost.find((platform) => isEditorAddress(platform, address)) ?? onHost[0];
  if (builtIn) return withPointedParts(builtIn, site);
  const dashboard = url.pathname.indexOf('/wp-admin/');
  if (dashboard < 0) return anySite(url.origin, site, address);
  const isOfDashboard = site?.path?.includes('/wp-admin/');
  return withPointedParts(wordpress(url.origin + url.pathname.slice(0, dashboard)), isOfDashboard ? site : undefined);
}

export function platformById(id: string, site?: SiteDescription): Platform | undefined {
  if (id.startsWith(SITE_PREFIX)) return anySite(id.slice(SITE_PREFIX.length), site);
  if (id.startsWith(WORDPRESS_PREFIX)) return wordpress(id.slice(WORDPRESS_PREFIX.length));
  return BUILT_IN.find((platform) => platform.id === id);
}

export function platformName(id: string): string {
  return platformById(id)?.name ?? id;
}
