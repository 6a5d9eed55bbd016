/*
 * Firefox holds request events back until it is idle, so the page that answers a form can report before we have heard
 * of the form. That report waits here: the form must be judged by the editor that sent it.
 */
import type { WebRequest } from 'webextension-polyfill';
import type { FrameId } from '../model/state';

/** Firefox holds them for 250 ms at most. A page from a cache or a service worker has no request to wait for. */
const USUAL_WAIT_MS = 300;
/** Where a form is known to have left, its event will come, however busy the machine is. */
const FORM_WAIT_MS = 2_000;
/** The page's clock and the event's are rounded apart. */
const CLOCK_SLACK_MS = 5;

const navigatedAt = new Map<string, number>();
const waiting = new Map<string, { startedAt: number; end(isShown: boolean): void }>();
const keyOf = ({ tabId, frameId }: FrameId): string => `${tabId}:${frameId}`;

export function noteNavigation(details: WebRequest.OnBeforeRequestDetailsType): void {
  navigatedAt.set(keyOf(details), details.timeStamp);
  waiting.get(keyOf(details))?.end(true);
}

/**
 * Resolves once the request for the document that began at `startedAt` has been reported. Gives false if a later
 * document has reported meanwhile.
 */
export async function afterNavigation(frame: FrameId, startedAt: number, isFormUnheard: boolean): Promise<boolean> {
  const key = keyOf(frame);
  const earlier = waiting.get(key);
  if (earlier && earlier.startedAt < startedAt) earlier.end(false);
  if ((navigatedAt.get(key) ?? 0) >= startedAt - CLOCK_SLACK_MS) return true;
  const isShown = await new Promise<boolean>((end) => {
    waiting.set(key, { startedAt, end });
    setTimeout(end, isFormUnheard ? FORM_WAIT_MS : USUAL_WAIT_MS, true);
  });
  if (waiting.get(key)?.startedAt === startedAt) waiting.delete(key);
  return isShown;
}

export function forgetNavigations(tabId: number): void {
  for (const key of navigatedAt.keys()) if (key.startsWith(`${tabId}:`)) navigatedAt.delete(key);
}
