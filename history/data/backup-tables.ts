import type { z } from 'zod';
import { siteDescription } from '../../core/site';
import * as records from '../files/records';
import { troubleRecord } from '../moderation/model';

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
  troubles: { row: troubleRecord, omit: ['untold'] },
};

/** Tables of secrets and of derived data. A test fails for a table that is in neither list. */
export const NOT_BACKED_UP: string[] = ['journal', 'catalog', 'alerts'];

export interface FeatureTables {
  backedUp: Record<string, BackedUpTable>;
  notBackedUp: string[];
}

export function addTables({ backedUp, notBackedUp }: FeatureTables): void {
  Object.assign(BACKED_UP, backedUp);
  NOT_BACKED_UP.push(...notBackedUp);
}

export const BACKUP_HEAD = { product: 'publish-once', format: 1 } as const;

export function withoutOmitted(row: object, { omit }: BackedUpTable): object {
  return omit ? Object.fromEntries(Object.entries(row).filter(([field]) => !omit.includes(field))) : row;
}
