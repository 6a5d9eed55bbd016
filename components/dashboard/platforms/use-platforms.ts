import type { ListStatus, PlatformRecord } from '../../../core/model';
import { lackingAccess } from '../../../history/data/access';
import { knownPlatforms } from '../../../history/data/known-platforms';
import { db } from '../../../runtime/database';
import { useLive } from '../../use-live';
import { useAccess } from '../use-access';

export type PlatformStatus = PlatformRecord & { lists: ListStatus[]; hasAccess: boolean };

export function usePlatforms(): PlatformStatus[] | undefined {
  const [ids, records = [], lists = []] =
    useLive(() => Promise.all([knownPlatforms(), db.platforms.toArray(), db.lists.toArray()])) ?? [];
  const lacking = useAccess(async () => ids && lackingAccess(ids), [ids?.join()]);
  if (!lacking) return undefined;
  return ids?.map((id) => ({
    ...records.find((record) => record.id === id),
    id,
    lists: lists.filter(({ platform }) => platform === id),
    hasAccess: !lacking.includes(id),
  }));
}
