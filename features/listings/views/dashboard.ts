import type { AttentionSource } from '../../../components/dashboard/attention/sources';
import type { Section } from '../../../components/dashboard/sections';
import { useListingAttention } from './attention';
import { Listings } from './Listings';

export const sections: Section[] = [
  { id: 'listings', title: 'listingsTitle', lead: 'listingsLead', glyph: 'sets', View: Listings },
];

export const attentionSources: AttentionSource[] = [useListingAttention];
