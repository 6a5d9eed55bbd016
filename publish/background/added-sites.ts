import browser, { type Scripting } from 'webextension-polyfill';
import { addedOrigins } from '../../history/host-access';
import { BUILT_IN_DOMAINS, BUILT_IN_ORIGINS } from '../../platforms/support/lookup';
import { mayBeWatched } from '../model/watched';
import { askAllToLook } from './notify';
import { teachGrantedTab } from './teaching';

/** The pages whose own world is never entered. model/watched.ts says why. */
const UNWATCHED = [...BUILT_IN_DOMAINS.map((domain) => `*://*.${domain}/*`), '*://*/*wp-admin/*'];

async function register(): Promise<void> {
  const [matches, current] = await Promise.all([addedOrigins(), browser.scripting.getRegisteredContentScripts()]);
  if (matches.length === 0) return current.length > 0 ? browser.scripting.unregisterContentScripts() : undefined;
  const everywhere = { matches, runAt: 'document_start', allFrames: true } as const;
  const scripts = [
    { ...everywhere, id: 'added-sites', js: ['guard.js'], excludeMatches: BUILT_IN_ORIGINS },
    { ...everywhere, id: 'watcher', js: ['watcher.js'], excludeMatches: UNWATCHED, world: 'MAIN' as const },
  ];
  for (const script of scripts) {
    const isKnown = current.some(({ id }) => id === script.id);
    await (isKnown
      ? browser.scripting.updateContentScripts([script])
      : browser.scripting.registerContentScripts([script]));
  }
}

/** Makes the guard run on exactly the granted sites. */
export function registerAddedSites(): Promise<void> {
  return navigator.locks.request('added sites', register).catch(console.error);
}

/** Pages that were open before an install, an update or a grant get the guard without a reload. */
export async function guardOpenTabs(): Promise<void> {
  const tabs = await browser.tabs.query({ url: [...BUILT_IN_ORIGINS, ...(await addedOrigins())], discarded: false });
  const inject = (target: Scripting.InjectionTarget, file: string, world?: 'MAIN'): Promise<unknown> =>
    browser.scripting.executeScript({ target, files: [file], world, injectImmediately: true });
  await Promise.allSettled(
    tabs.map(async ({ id: tabId = -1, url = '' }) => {
      // Only into the top frame, whose address is known: an inner one may be a built-in platform's.
      if (mayBeWatched(new URL(url))) await inject({ tabId }, '/watcher.js', 'MAIN');
      await inject({ tabId, allFrames: true }, '/guard.js');
    }),
  );
}

export async function onSitesChanged(): Promise<void> {
  await registerAddedSites();
  await guardOpenTabs();
  await askAllToLook();
  await teachGrantedTab();
}
