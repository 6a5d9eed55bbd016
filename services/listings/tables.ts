import type { FeatureTables } from '../feature';

export type Tables = unknown;

export const tables: FeatureTables = { stores: {}, backedUp: {} };
