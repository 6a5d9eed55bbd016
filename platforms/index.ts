import { ithelp } from './ithelp';
import { juejin } from './juejin';
import type { Platform } from './support/platform';

/** The platforms with fixed hosts. The manifest's permissions come from this list. */
export const BUILT_IN: Platform[] = [juejin, ithelp];
