/*
 * A read takes seconds or minutes, and meanwhile the user may delete everything or switch the platform off. So a read
 * carries the generation of the platform's record as it began, and each write compares the two in its own transaction.
 */
import type { Table } from 'dexie';
import type { Platform } from '../platforms/support/platform';
import { ReadError } from '../platforms/support/replies';
import { db } from '../runtime/database';

export type PlatformInRead = Platform & { generation?: string };

/** Begins a read, unless the platform already belongs to one. */
export async function forRead(platform: PlatformInRead): Promise<PlatformInRead> {
  if (platform.generation) return platform;
  const generation = await db.transaction('rw', db.platforms, async () => {
    const held = (await db.platforms.get(platform.id))?.generation;
    if (held) return held;
    const fresh = crypto.randomUUID();
    await db.platforms.upsert(platform.id, { generation: fresh });
    return fresh;
  });
  return { ...platform, generation };
}

/** Cuts a read short once its platform has been deleted or switched off. */
export async function requireWanted({ id, generation }: PlatformInRead): Promise<void> {
  if (!generation) return;
  const record = await db.platforms.get(id);
  if (record?.generation !== generation || record.off) throw new ReadError('partial');
}

/** Notes something about a read, unless its platform has been deleted since it began. */
export function unlessDeleted(
  { id, generation }: PlatformInRead,
  tables: Table[],
  write: () => Promise<unknown>,
): Promise<void> {
  return db.transaction('rw', [db.platforms, ...tables], async () => {
    if (!generation || (await db.platforms.get(id))?.generation === generation) await write();
  });
}
