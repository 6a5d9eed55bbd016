import { SITE_PREFIX } from '../platforms/any-site';
import { platformAt, platformById } from '../platforms/support/lookup';
import type { Platform } from '../platforms/support/platform';
import { db } from '../runtime/database';
import { cachedRead } from '../runtime/read-cache';

const isOff = cachedRead(['platforms'], async (id: string) => (await db.platforms.get(id))?.off);
const siteAt = cachedRead(['sites'], (origin: string) => db.sites.get(origin));

async function unlessOff(platform: Platform | undefined): Promise<Platform | undefined> {
  return platform && !(await isOff(platform.id)) ? platform : undefined;
}

/** The platform of a page, unless the user has switched its guard off. */
export async function guardedPlatformAt(address: string): Promise<Platform | undefined> {
  return unlessOff(platformAt(address, await siteAt(new URL(address).origin)));
}

/** Whether or not its guard is on. Unlike the other two, a live query can watch this. */
export async function describedPlatform(id: string): Promise<Platform | undefined> {
  const site = id.startsWith(SITE_PREFIX) ? await db.sites.get(id.slice(SITE_PREFIX.length)) : undefined;
  return platformById(id, site);
}

export async function guardedPlatform(id: string): Promise<Platform | undefined> {
  return unlessOff(await describedPlatform(id));
}
