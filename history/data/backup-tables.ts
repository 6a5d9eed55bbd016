import type { z } from 'zod';
import { siteDescription } from '../../core/site';
import { FEATURE_TABLES } from '../../features/tables';
import * as records from '../files/records';

export interface BackedUpTable {
  row: z.ZodType<object>;
  /** Fields that never enter a backup: secrets, and work in progress. */
  omit?: string[];
  /** The backup's row replaces the one that is here. Otherwise what is here is newer, and stays. */
  replaces?: boolean;
}

export const BACKED_UP: Record<string, BackedUpTable> = {
  posts: { row: records.postRecord },
  attempts: { row: records.attemptRecord },
  audit: { row: records.auditRecord },
  lists: { row: records.listRecord, omit: ['walk'] },
  platforms: { row: records.platformRecord, omit: ['quietUntil'], replaces: true },
  sites: { row: siteDescription, replaces: true },
  settings: { row: records.settingsRecord, omit: ['refreshedAt'], replaces: true },
  ...Object.fromEntries(FEATURE_TABLES.flatMap(({ backedUp }) => Object.entries(backedUp))),
};

/** Tables of secrets and of derived data. A test fails for a table that is in neither list. */
export const NOT_BACKED_UP: string[] = [
  'journal',
  'catalog',
  ...FEATURE_TABLES.flatMap(({ notBackedUp = [] }) => notBackedUp),
];

export const BACKUP_HEAD = { product: 'publish-once', format: 1 } as const;

export function withoutOmitted(row: object, { omit }: BackedUpTable): object {
  return omit ? Object.fromEntries(Object.entries(row).filter(([field]) => !omit.includes(field))) : row;
}
