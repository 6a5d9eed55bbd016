import { BUILT_IN } from '../index';
import { WORDPRESS_PREFIX, wordpress } from '../wordpress';
import type { Platform } from './platform';

export const BUILT_IN_ORIGINS: string[] = [...new Set(BUILT_IN.flatMap(originsOf))];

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

/** The platform that a page belongs to. The page's origin is one that the user has granted. */
export function platformAt(address: string): Platform | undefined {
  const url = new URL(address);
  const onHost = builtInsOn(url.hostname);
  if (onHost.length > 0) return onHost.find((platform) => isEditorAddress(platform, address)) ?? onHost[0];
  const dashboard = url.pathname.indexOf('/wp-admin/');
  return dashboard < 0 ? undefined : wordpress(url.origin + url.pathname.slice(0, dashboard));
}

export function platformById(id: string): Platform | undefined {
  if (id.startsWith(WORDPRESS_PREFIX)) return wordpress(id.slice(WORDPRESS_PREFIX.length));
  return BUILT_IN.find((platform) => platform.id === id);
}

export function platformName(id: string): string {
  return platformById(id)?.name ?? id;
}
