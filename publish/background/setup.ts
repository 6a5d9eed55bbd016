/* How a page is to be guarded. */
import { DEFAULT_SETTINGS } from '../../core/model';
import { addedOrigins, coversAllSites } from '../../history/host-access';
import type { Platform } from '../../platforms/support/platform';
import { db, readSettings } from '../../runtime/database';
import type { Traits } from '../model/state';
import type { Setup } from '../model/view';

function names(pattern: string, hostname: string): boolean {
  const host = /:\/\/([^/:]+)/.exec(pattern)?.[1] ?? '';
  return host === hostname || (host.startsWith('*.') && `.${hostname}`.endsWith(host.slice(1)));
}

/** A site that only a grant of all sites covers may be a bank or a mailbox, unless it was taught or has posts. */
export async function isQuiet({ id, page, hosts: [host = ''] }: Platform, address: string): Promise<boolean> {
  if (!page.isGeneric) return false;
  const granted = await addedOrigins();
  if (!granted.some(coversAllSites) || granted.some((pattern) => names(pattern, host))) return false;
  const posts = db.posts.where('[platform+at]').between([id, -Infinity], [id, Infinity]);
  const known = await Promise.all([db.sites.get(new URL(address).origin), posts.first()]).catch(() => []);
  return !known.some(Boolean);
}

export async function setupOf(platform: Platform, address: string, account: string): Promise<Setup> {
  const { name, page, taught = [] } = platform;
  const passive = platform.passive === true;
  const contract = !passive || (await readSettings().catch(() => DEFAULT_SETTINGS)).contractOnPassive;
  const hasPostsPage = platform.postsUrl(account) !== undefined;
  return { name, page, taught, passive, contract, hasPostsPage, quiet: await isQuiet(platform, address) };
}

export function traitsOf({ id, page, editsLookNew, keepsId, readList, readShownList }: Platform): Traits {
  return {
    id,
    editsLookNew,
    keepsId,
    isGeneric: page.isGeneric,
    list: readShownList ? 'shown' : readList ? 'fetched' : 'none',
  };
}
