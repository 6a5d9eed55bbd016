import { Dexie, type Table } from 'dexie';
import {
  type Attempt,
  type AuditRow,
  DEFAULT_SETTINGS,
  type ListStatus,
  type PlatformRecord,
  type Post,
  type Settings,
} from '../core/model';
import type { SiteDescription } from '../core/site';
import { FEATURE_TABLES, type TablesOfFeatures } from '../features/tables';
import { journal, type PostChange } from './journal';

/** The user's settings, and when the daily refresh last ran. */
export type StoredSettings = Partial<Settings> & { id: 'settings'; refreshedAt?: number };

interface Tables {
  posts: Table<Post, [platform: string, id: string]>;
  attempts: Table<Attempt, string>;
  audit: Table<AuditRow, number>;
  lists: Table<ListStatus, [platform: string, account: string]>;
  platforms: Table<PlatformRecord, string>;
  sites: Table<SiteDescription, string>;
  settings: Table<StoredSettings, string>;
  /** These two are derived from `posts`, for the dashboard's search: see data/catalog.ts. */
  journal: Table<PostChange, number>;
  catalog: Table<string, number>;
}

export const db = new Dexie('publish-once') as Dexie & Tables & TablesOfFeatures;

// What a release has stored must open in every later one: add a version with an upgrade, never edit this one.
db.version(1).stores({
  posts: '[platform+id], *keys, stem, at, [platform+at]',
  attempts: 'id, state, nextReadAt, changedAt, request.id',
  audit: '++, at, attemptId, [action+at], [platform+title]',
  lists: '[platform+account]',
  platforms: 'id',
  sites: 'origin',
  settings: 'id',
  journal: '++',
  catalog: '',
  ...Object.fromEntries(FEATURE_TABLES.flatMap(({ stores }) => Object.entries(stores))),
});

db.use(journal);

export async function readSettings(): Promise<Settings & StoredSettings> {
  return { id: 'settings', ...DEFAULT_SETTINGS, ...(await db.settings.get('settings')) };
}

export async function changeSettings(changes: Partial<StoredSettings>): Promise<void> {
  await db.settings.upsert('settings', changes);
}
