import { BUILT_IN } from '../../platforms';
import { SITE_PREFIX } from '../../platforms/any-site';
import { db } from '../../runtime/database';

/** The ids of the built-in platforms, then of those that the user has used or taught. */
export async function knownPlatforms(): Promise<string[]> {
  const [used, sites] = await Promise.all([db.platforms.toArray(), db.sites.toArray()]);
  const isBuiltIn = (origin: string): boolean => BUILT_IN.some(({ hosts }) => hosts.includes(new URL(origin).hostname));
  const taught = sites.flatMap(({ origin }) => (isBuiltIn(origin) ? [] : SITE_PREFIX + origin));
  return [...new Set([...[...BUILT_IN, ...used].map(({ id }) => id), ...taught])];
}
