import type { Table } from 'dexie';
import type { FeatureTables } from '../../history/data/backup-tables';
import { db } from '../../runtime/database';
import { entryRecord, pressRecord, seriesRecord } from './model/form';
import type { Entry, Progress, Quarantine, Series, SeriesPress } from './model/model';

declare module '../../runtime/database' {
  interface Tables {
    series: Table<Series, string>;
    seriesEntries: Table<Entry, [platform: string, id: string]>;
    seriesPresses: Table<SeriesPress, string>;
    seriesProgress: Table<Progress, string>;
    quarantine: Table<Quarantine, [platform: string, id: string]>;
  }
}

export const tables: FeatureTables = {
  backedUp: {
    // A backup restored on a second computer must not start a second schedule.
    series: { row: seriesRecord, omit: ['scheduled', 'heartbeat'] },
    seriesEntries: { row: entryRecord },
    seriesPresses: { row: pressRecord },
  },
  notBackedUp: ['seriesProgress', 'quarantine'],
  notRestored: {
    notRestoredSchedules: async () => (await db.series.toArray()).some(({ scheduled }) => scheduled),
    notRestoredHeartbeats: async () => (await db.series.toArray()).some(({ heartbeat }) => heartbeat),
  },
};
