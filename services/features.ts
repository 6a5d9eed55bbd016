import { alerts } from './alerts/feature';
import { listings } from './listings/feature';
import { series } from './series/feature';

export const FEATURES = { alerts, listings, series };
