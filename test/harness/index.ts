// What a browser test file imports.
import { createSimulators, type Site } from '../simulators';
import { ownWordPress } from './own-blog';
import { createWordPressSites } from './wordpress';

export type * from '../simulators/types';
export { clickOn, isVisible, pointOf, waitVisible } from '../simulators/user';
export { type BrowserName, guardUi, launch, readState, type Session, waitForState } from './browser';
export { inPage } from './in-page';
export { type Server, startServer } from './server';
export { until } from './wait';
export { WORDPRESS_PATTERN } from './wordpress';
export { ownWordPress };

/** Every simulator, then real WordPress with each of its editors. */
export const createSites = (): Site[] => [...createSimulators(), ...createWordPressSites(ownWordPress)];
