import { browser } from 'wxt/browser';
import type { EarlyPresses } from './early-presses';

/** What a box held at an event, and the texts that its page showed then. */
export interface Held {
  text: string;
  html?: string;
  shown?: string[];
}

/** An event that passed while the guard was not there yet. */
export interface MissedEvent {
  event: Event;
  boxes: Map<Element, Held>;
}

/** The small script that a page runs until it needs the guard. See publish/loader. */
export interface Loader {
  isAlive(): boolean;
  /** Resolves once the guard runs and the background has answered it, or once that has failed. */
  load(): Promise<void>;
  /** It was put into a page that was open already, as after an update. */
  isLate: boolean;
  /** Its listeners are ahead of the page's, so the guard hears the window's events through them. */
  listener(event: Event): void;
  /** Absent where only a grant of all sites covers the page. */
  early?: EarlyPresses;
  channel?: HTMLElement;
  missed?: MissedEvent[];
  isAsked?: boolean;
}

/** Where the scripts of one frame, and a schedule's driver, find each other. The page cannot see this scope. */
export const scriptScope = globalThis as {
  publishOnce?: { isAlive(): boolean; wake(): Promise<void> };
  publishOnceLoader?: Loader;
};

/** After an update or a removal, Chrome leaves the old script running with no extension behind it. */
export function isConnected(): boolean {
  return Boolean(browser.runtime?.id);
}
