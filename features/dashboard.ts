import type { DashboardViews } from '../components/feature-views';
import { ofFeatures } from './index';

export const dashboardViews: DashboardViews[] = ofFeatures(
  import.meta.glob<DashboardViews>('./*/views/dashboard.ts', { eager: true, import: 'dashboard' }),
);
