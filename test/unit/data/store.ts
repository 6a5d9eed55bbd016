import 'fake-indexeddb/auto';
import { beforeEach } from 'vitest';
import '../../../features/tables';
import { BACKED_UP } from '../../../history/data/backup-tables';
import { clearDatabase } from '../../../history/data/edits';
import { db } from '../../../runtime/database';
import { stubLocks } from '../locks';

export const quietly = (): void => {};

export function startEachTestEmpty(): void {
  beforeEach(stubLocks);
  beforeEach(clearDatabase);
}

export async function contents(): Promise<Record<string, object[]>> {
  const tables = Object.keys(BACKED_UP).map(async (name) => [name, await db.table(name).toArray()]);
  return Object.fromEntries(await Promise.all(tables));
}
