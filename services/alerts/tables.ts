import type { Table } from 'dexie';
import type { Outgoing } from '../../core/alerts/model';
import type { FeatureTables } from '../feature';

export interface Tables {
  alerts: Table<Outgoing, string>;
}

export const tables: FeatureTables = {
  stores: { alerts: 'key, raisedAt, dueAt' },
  backedUp: {},
  notBackedUp: ['alerts'],
};
