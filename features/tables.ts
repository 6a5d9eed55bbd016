/* Every context that writes to the database or backs it up imports this first. */
import { addTables, type FeatureTables } from '../history/data/backup-tables';
import { ofFeatures } from './index';

const found = import.meta.glob<FeatureTables>('./*/tables.ts', { eager: true, import: 'tables' });

for (const tables of ofFeatures(found)) addTables(tables);
