import type { DashboardViews } from '../../../components/feature-views';
import { useSeriesAttention } from './attention';
import { SeriesPage } from './SeriesPage';

export const dashboard: DashboardViews = {
  sections: [{ id: 'series', title: 'seriesTitle', lead: 'seriesLead', glyph: 'calendar', View: SeriesPage }],
  urgentAttention: [useSeriesAttention],
};
