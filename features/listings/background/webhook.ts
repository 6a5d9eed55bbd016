// The seller's own system is asked to include ids in its feed. Each of these belongs inside `atomically`.
import { db } from '../../../runtime/database';
import { queueWebhook, reviseWebhooks } from '../../../runtime/outbox';
import { itemsById, mayRestore } from '../model/join';
import { loadSetup, type StoredSets } from './store';

const KEY = 'include ';

/** Only once the records have been read again: an item may have been sold since the comparison. */
export async function askToInclude(sets: StoredSets): Promise<void> {
  const untold = await db.recoveries
    .where({ state: 'awaiting-feed' })
    .filter(({ isUntold }) => isUntold === true)
    .toArray();
  if (untold.length === 0) return;
  await db.recoveries.bulkPut(untold.map((recovery) => ({ ...recovery, isUntold: undefined })));
  const items = itemsById(sets);
  const ids = untold.map(({ id }) => id).filter((id) => !items.get(id)?.ad && mayRestore(items.get(id), sets));
  const { webhook } = await loadSetup();
  if (ids.length > 0 && webhook) {
    await queueWebhook(`${KEY}${Date.now()} ${ids[0]}`, webhook, { event: 'avito.include-in-feed', ids });
  }
}

/** Takes ids out of the calls that have not got through yet. */
export function stopAsking(isStopped: (id: string) => boolean): Promise<void> {
  return reviseWebhooks(KEY, (json) => {
    const call = json as { ids: string[] };
    const ids = call.ids.filter((id) => !isStopped(id));
    return ids.length > 0 ? { ...call, ids } : undefined;
  });
}
