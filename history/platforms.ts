import { SITE_PREFIX } from '../platforms/any-site';
import { platformAt, platformById } from '../platforms/support/lookup';
import type { Platform } from '../platforms/support/platform';
import { db } from '../runtime/database';

async function unlessOff(platform: Platform | undefined): Promise<Platform | undefined> {
  return platform && !(await db.platforms.get(platform.id))?.off ? platform : undefined;
}

/** The platform of a page, unless the user has switched its guard off. */
export async function guardedPlatformAt(address: string): Promise<Platform | undefined> {
  return unlessOff(platformAt(address, await db.sites.get(new URL(address).origin)));
}

/** Whether or not its guard is on. */
export async function describedPlatform(id: string): Promise<Platform | undefined> {
  const site = id.startsWith(SITE_PREFIX) ? await db.sites.get(id.slice(SITE_PREFIX.length)) : undefined;
  return platformById(id, site);
}

export async function guardedPlatform(id: string): Promise<Platform | undefined> {
  return unlessOff(await describedPlatform(id));
}
