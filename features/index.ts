import { alerts } from './alerts/background/feature';
import { listings } from './listings/background/feature';
import { series } from './series/background/feature';

export const FEATURES = { alerts, listings, series };
