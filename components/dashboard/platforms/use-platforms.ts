import type { ListStatus, PlatformRecord } from '../../../core/model';
import { lackingAccess } from '../../../history/data/access';
import { knownPlatforms } from '../../../history/data/known-platforms';
import { describedPlatform } from '../../../history/platforms';
import type { Platform } from '../../../platforms/support/platform';
import { db } from '../../../runtime/database';
import { useLive } from '../../use-live';
import { useAccess } from '../use-access';

export type PlatformStatus = PlatformRecord & { lists: ListStatus[]; hasAccess: boolean; platform?: Platform };

/** One query: a description that came later would add its buttons, and move the others from under the pointer. */
async function readPlatforms(): Promise<[string[], PlatformRecord[], ListStatus[], (Platform | undefined)[]]> {
  const ids = await knownPlatforms();
  return Promise.all([ids, db.platforms.toArray(), db.lists.toArray(), Promise.all(ids.map(describedPlatform))]);
}

export function usePlatforms(): PlatformStatus[] | undefined {
  const [ids, records = [], lists = [], platforms = []] = useLive(readPlatforms) ?? [];
  const lacking = useAccess(async () => ids && lackingAccess(ids), [ids?.join()]);
  if (!lacking) return undefined;
  return ids?.map((id, at) => {
    const record = records.find((each) => each.id === id);
    // What failed before anyone was known to be signed in is about no account.
    const own = lists.filter(({ platform, account }) => platform === id && (account || !record?.account));
    return { ...record, id, platform: platforms[at], lists: own, hasAccess: !lacking.includes(id) };
  });
}
