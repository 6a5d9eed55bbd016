import type { Feature } from '../feature';

export const alerts: Feature = {};
