import type { Table } from 'dexie';
import { type Trouble, troubleRecord } from '../../history/moderation/model';
import type { FeatureTables } from '../feature';
import type { Channel, Delivery, Outgoing } from './model/model';

export interface Tables {
  alerts: Table<Outgoing, string>;
  channels: Table<Channel, string>;
  deliveries: Table<Delivery, [key: string, receiver: string]>;
  troubles: Table<Trouble, [platform: string, id: string]>;
}

export const tables: FeatureTables = {
  stores: {
    alerts: 'key, raisedAt, isNew',
    channels: 'id',
    deliveries: '[key+receiver], key, state',
    troubles: '[platform+id], step, untold',
  },
  backedUp: { troubles: { row: troubleRecord, omit: ['untold'] } },
  // Channels and queued webhooks hold secret addresses.
  notBackedUp: ['alerts', 'channels', 'deliveries'],
};
