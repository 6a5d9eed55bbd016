import { Dexie, type Table } from 'dexie';
import type { Outgoing } from '../core/alert';
import {
  type Attempt,
  type AuditRow,
  DEFAULT_SETTINGS,
  type KeptText,
  type ListStatus,
  type PlatformRecord,
  type Post,
  type PostSketch,
  type RepeatingTitle,
  type Settings,
} from '../core/model';
import type { SiteDescription } from '../core/site';
import { journal, type PostChange } from './journal';
import { toFormat2 } from './upgrade';
import { writeCheck } from './write-check';

/** The user's settings, and when the daily refresh last ran. */
export type StoredSettings = Partial<Settings> & { id: 'settings'; refreshedAt?: number };

/** The type of each table. A part or a feature that owns tables adds theirs by declaration merging. */
export interface Tables {
  posts: Table<Post, [platform: string, id: string]>;
  sketches: Table<PostSketch, [platform: string, id: string]>;
  repeatingTitles: Table<RepeatingTitle, [platform: string, key: string]>;
  attempts: Table<Attempt, string>;
  texts: Table<KeptText, string>;
  audit: Table<AuditRow, number>;
  lists: Table<ListStatus, [platform: string, account: string]>;
  platforms: Table<PlatformRecord, string>;
  sites: Table<SiteDescription, string>;
  settings: Table<StoredSettings, string>;
  /** The outbox. */
  alerts: Table<Outgoing, string>;
  /** These two are derived from `posts`, for the dashboard's search: see data/catalog.ts. */
  journal: Table<PostChange, number>;
  catalog: Table<string, number>;
}

export const db = new Dexie('publish-once') as Dexie & Tables;

// What a release has stored must open in every later one: add a version with an upgrade, never edit this one.
// Features' tables are named here too, because Dexie's upgrade drops any table that the opening context does not name.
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
  alerts: 'key, raisedAt, isNew',
  channels: 'id',
  deliveries: '[key+receiver], key, state',
  troubles: '[platform+id], step, untold',
  listingValues: '',
  listingSteps: '++',
  listingFindings: '++',
  keptEntries: 'id',
  recoveries: 'id, state, checkAt',
  series: 'id, platform',
  seriesEntries: '[platform+id], platform, seriesId',
  seriesPresses: 'attemptId, seriesId, [seriesId+fingerprint]',
  seriesProgress: 'seriesId',
  quarantine: '[platform+id], seriesId',
});
db.version(2)
  .stores({
    posts: '[platform+id], *keys, stem, at, [platform+at], checkAt, [platform+account+bodyDue]',
    sketches: '[platform+id], *anchors',
    repeatingTitles: '[platform+key], platform',
    attempts: 'id, state, nextReadAt, changedAt, forgetAt, [platform+forgetAt]',
    containers: '[platform+account]',
    texts: 'editorId, platform',
    listingSetup: 'name',
    imports: 'id',
  })
  .upgrade(toFormat2);

db.use(journal);
db.use(writeCheck);

/** Dexie never tries again by itself, though the disk may have room by now. */
export function reopenIfFailed(): void {
  if (!db.hasFailed()) return;
  db.close({ disableAutoOpen: false });
  // An upgrade that failed leaves Dexie with the schema of the step that it had reached.
  db.version(db.verno).stores({});
}

export async function readSettings(): Promise<Settings & StoredSettings> {
  return { id: 'settings', ...DEFAULT_SETTINGS, ...(await db.settings.get('settings')) };
}

export async function changeSettings(changes: Partial<StoredSettings>): Promise<void> {
  await db.settings.upsert('settings', changes);
}
