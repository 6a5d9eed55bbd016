import type { AttentionSource } from '../../../components/dashboard/attention/sources';
import { useTroubles } from '../../../components/dashboard/attention/Troubles';
import type { Section } from '../../../components/dashboard/sections';
import { Alerts } from './Alerts';
import { useUndelivered } from './Undelivered';
import './alerts.css';

export const sections: Section[] = [
  { id: 'alerts', title: 'alertsTitle', lead: 'alertsLead', glyph: 'send', View: Alerts },
];

export const attentionSources: AttentionSource[] = [useTroubles, useUndelivered];
