import { Ithelp } from './ithelp';
import { Juejin } from './juejin';
import type { Site } from './types';

export type * from './types';
export { Ithelp, Juejin };

/** A simulator listed here is served, and run through every suite that loops over the sites. */
export const createSimulators = (): Site[] => [new Juejin(), new Ithelp()];
