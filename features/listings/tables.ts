import type { Table } from 'dexie';
import { z } from 'zod';
import type { FeatureTables } from '../../history/data/backup-tables';
import { db } from '../../runtime/database';
import type { AccountRequest, Findings } from './model/account-read';
import type { KeptEntry } from './model/model';
import { type Recovery, recoveryRecord } from './model/recovery';

declare module '../../runtime/database' {
  interface Tables {
    /** One value for each name in store.ts. */
    listingValues: Table<unknown, string>;
    /** What is left of the account read that is under way, and what it has found. */
    listingSteps: Table<AccountRequest, number>;
    listingFindings: Table<Findings, number>;
    keptEntries: Table<KeptEntry, string>;
    recoveries: Table<Recovery, string>;
  }
}

const keptEntry = z.object({
  id: z.string().min(1),
  xml: z.string(),
  leftAt: z.number(),
}) satisfies z.ZodType<KeptEntry>;

export const tables: FeatureTables = {
  backedUp: { keptEntries: { row: keptEntry }, recoveries: { row: recoveryRecord } },
  notBackedUp: ['listingValues', 'listingSteps', 'listingFindings'],
  notRestored: { notRestoredListings: async () => (await db.listingValues.get('setup')) !== undefined },
};
