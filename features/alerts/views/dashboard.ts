import type { AttentionSource } from '../../../components/dashboard/attention/sources';
import type { Section } from '../../../components/dashboard/sections';
import { Alerts } from './Alerts';
import { useTroubles } from './Troubles';
import { useUndelivered } from './Undelivered';
import './alerts.css';

export const sections: Section[] = [
  { id: 'alerts', title: 'alertsTitle', lead: 'alertsLead', glyph: 'send', View: Alerts },
];

export const attentionSources: AttentionSource[] = [useTroubles, useUndelivered];
