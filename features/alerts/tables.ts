import type { Table } from 'dexie';
import type { FeatureTables } from '../../history/data/backup-tables';
import { db } from '../../runtime/database';
import type { Channel, Delivery } from './model/model';

declare module '../../runtime/database' {
  interface Tables {
    channels: Table<Channel, string>;
    deliveries: Table<Delivery, [key: string, receiver: string]>;
  }
}

export const tables: FeatureTables = {
  backedUp: {},
  // Channels hold secret addresses.
  notBackedUp: ['channels', 'deliveries'],
  notRestored: { notRestoredChannels: async () => (await db.channels.count()) > 0 },
};
