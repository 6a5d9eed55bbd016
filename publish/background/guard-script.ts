/* Most pages run only a loader. These are the ways in which a page gets the whole guard. */
import browser, { type Runtime } from 'webextension-polyfill';
import { patternsFor } from '../../history/data/access';
import { LOAD_GUARD } from '../model/channel';
import type { scriptScope } from '../page/scope';

export const PRELOAD_ID = 'preload';
/** A frozen tab answers no injection. */
const INJECTION_MS = 1_000;

export async function unlessFrozen(injection: Promise<unknown>): Promise<void> {
  await Promise.race([injection.catch(() => undefined), new Promise((resolve) => setTimeout(resolve, INJECTION_MS))]);
}

/** Answers a loader that asks. It reads nothing stored, so the guard can come even to tell of a broken database. */
export function serveGuardScript(): void {
  browser.runtime.onMessage.addListener((message: unknown, { tab, frameId = 0 }: Runtime.MessageSender) => {
    if (message !== LOAD_GUARD || tab?.id === undefined) return undefined;
    const target = { tabId: tab.id, frameIds: [frameId] };
    return browser.scripting.executeScript({ target, files: ['/guard.js'], injectImmediately: true }).then(() => true);
  });
}

/** Goes by way of the tab's loaders, so that a frame that was spared one stays spared. */
export function loadGuardIn(tabId: number): Promise<void> {
  const func = (): unknown => (globalThis as typeof scriptScope).publishOnceLoader?.load();
  return unlessFrozen(
    browser.scripting.executeScript({ target: { tabId, allFrames: true }, func, injectImmediately: true }),
  );
}

/** The page that answers a press must show its result at once, so there the guard does not wait to be asked for. */
export async function preloadGuardOn(ids: string[]): Promise<void> {
  const matches = [...new Set(ids.flatMap(patternsFor))];
  const { scripting } = browser;
  const [script] = await scripting.getRegisteredContentScripts({ ids: [PRELOAD_ID] });
  if (matches.length === 0) await (script && scripting.unregisterContentScripts({ ids: [PRELOAD_ID] }));
  else if (script) await scripting.updateContentScripts([{ id: PRELOAD_ID, matches }]);
  else
    await scripting.registerContentScripts([
      {
        id: PRELOAD_ID,
        js: ['guard.js'],
        matches,
        runAt: 'document_start',
        allFrames: true,
        persistAcrossSessions: false,
      },
    ]);
  // A page that comes back from the back/forward cache reads this, which does not wake the worker.
  await browser.storage.local.set({ isPreloading: matches.length > 0 }).catch(console.error);
}
