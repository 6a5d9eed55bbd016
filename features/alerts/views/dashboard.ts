import type { DashboardViews } from '../../../components/feature-views';
import { Alerts } from './Alerts';
import { useUndelivered } from './Undelivered';
import { useUnusableChannels } from './UnusableChannels';
import './alerts.css';

export const dashboard: DashboardViews = {
  sections: [{ id: 'alerts', title: 'alertsTitle', lead: 'alertsLead', glyph: 'send', View: Alerts }],
  attention: [useUnusableChannels, useUndelivered],
};
