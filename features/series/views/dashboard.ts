import type { AttentionSource } from '../../../components/dashboard/attention/sources';
import type { Section } from '../../../components/dashboard/sections';
import { useSeriesAttention } from './attention';
import { SeriesPage } from './SeriesPage';

export const sections: Section[] = [
  { id: 'series', title: 'seriesTitle', lead: 'seriesLead', glyph: 'calendar', View: SeriesPage },
];

export const attentionSources: AttentionSource[] = [useSeriesAttention];
