import type { FeatureTables } from '../runtime/feature';
import * as alerts from './alerts/background/tables';
import * as listings from './listings/background/tables';
import * as series from './series/background/tables';

export type TablesOfFeatures = alerts.Tables & listings.Tables & series.Tables;

export const FEATURE_TABLES: FeatureTables[] = [alerts.tables, listings.tables, series.tables];
