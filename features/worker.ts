import type { Tasks } from '../history/data/in-worker';
import { ofFeatures } from './index';

const found = import.meta.glob<Tasks>('./*/worker.ts', { eager: true, import: 'tasks' });

export const featureTasks: Tasks = Object.assign({}, ...ofFeatures(found));
