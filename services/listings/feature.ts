import type { Feature } from '../feature';

export const listings: Feature = {};
