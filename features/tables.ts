import * as alerts from './alerts/tables';
import type { FeatureTables } from './feature';
import * as listings from './listings/tables';
import * as series from './series/tables';

export type TablesOfFeatures = alerts.Tables & listings.Tables & series.Tables;

export const FEATURE_TABLES: FeatureTables[] = [alerts.tables, listings.tables, series.tables];
