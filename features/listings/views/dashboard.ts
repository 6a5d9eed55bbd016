import type { DashboardViews } from '../../../components/feature-views';
import { useListingAttention } from './attention';
import { Listings } from './Listings';
import { useSetupAttention } from './setup-attention';

export const dashboard: DashboardViews = {
  sections: [{ id: 'listings', title: 'listingsTitle', lead: 'listingsLead', glyph: 'sets', View: Listings }],
  attention: [useListingAttention, useSetupAttention],
};
