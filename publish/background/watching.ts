/*
 * A listener for requests wakes the worker for each of them, so added sites have one only while somebody writes there.
 * Neither browser wakes a worker for a listener that it added late, so for that long the worker stays up.
 */
import browser from 'webextension-polyfill';

const TICK_MS = 20_000;
/** The message that woke the worker may be about a form whose events are close behind it. */
const GRACE_MS = 3_000;

interface Listeners {
  add(): void;
  remove(): void;
  /** Keeps the worker up, and ends the watch once nothing needs it. */
  tick(): void;
}

let listeners: Listeners;
let ticking: ReturnType<typeof setInterval> | undefined;
let ending: ReturnType<typeof setTimeout> | undefined;
let listeningSince = 0;
let isWanted: boolean | undefined;

function listen(): void {
  if (ticking) return;
  listeners.add();
  listeningSince = Date.now();
  ticking = setInterval(() => browser.runtime.getPlatformInfo().then(listeners.tick), TICK_MS);
}

/** Must run as the worker starts: an event that woke it goes only to a listener that is added at once. */
export function startWatching(given: Listeners): void {
  listeners = given;
  // Firefox wakes for such a listener even after its removal (Mozilla's bug 1899767), but can tell at once if it is due.
  if (!globalThis.localStorage || localStorage.getItem('isWatching') === 'true') listen();
}

export async function setWatching(isWatching: boolean): Promise<void> {
  if (isWatching === isWanted) return;
  clearTimeout(ending);
  if (isWatching) listen();
  else if (ticking)
    ending = setTimeout(() => {
      listeners.remove();
      clearInterval(ticking);
      ticking = undefined;
    }, GRACE_MS);
  isWanted = isWatching;
  globalThis.localStorage?.setItem('isWatching', String(isWatching));
  // A page reads this without waking the worker. While it is set, a new page reports, since it may be a form's reply.
  await browser.storage.local.set({ isWatching }).catch(console.error);
}

/** Whether a request that left at this time may have come before the listeners, as after a crash of the worker. */
export function mayBeUnheard(at: number): boolean {
  return at < listeningSince;
}
