import type { Feature } from '../feature';

export const series: Feature = {};
