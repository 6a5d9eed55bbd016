import type { OverlayActions, Scene } from '../model/overlay';
import type { Aftermath } from './aftermath';
import type { ChangeLog } from './changes';
import type { Session } from './session';

/** What is needed only once Publish has been pressed. It is a second script, so that an editor loads little. */
export interface LateParts {
  showOverlay(root: ShadowRoot, scene: Scene | undefined, platform: string, actions: OverlayActions): void;
  followPress(session: Session, log: ChangeLog, onChange: () => void): Aftermath;
}

/** The two scripts meet here, in a scope that the page cannot see. */
export const scriptScope = globalThis as { publishOnce?: { isAlive(): boolean; late?: LateParts } };
