import browser from 'webextension-polyfill';
import { addedOrigins } from '../../history/host-access';
import { BUILT_IN_ORIGINS } from '../../platforms/support/lookup';
import { teachGrantedTab } from './teaching';

const SCRIPT_ID = 'added-sites';

async function register(): Promise<void> {
  const matches = await addedOrigins();
  const [current] = await browser.scripting.getRegisteredContentScripts({ ids: [SCRIPT_ID] });
  if (matches.length === 0) {
    if (current) await browser.scripting.unregisterContentScripts({ ids: [SCRIPT_ID] });
    return;
  }
  const scripts = [
    {
      id: SCRIPT_ID,
      matches,
      excludeMatches: BUILT_IN_ORIGINS,
      js: ['guard.js'],
      runAt: 'document_start' as const,
      allFrames: true,
    },
  ];
  await (current ? browser.scripting.updateContentScripts(scripts) : browser.scripting.registerContentScripts(scripts));
}

let registering = Promise.resolve();

/** Makes the guard run on exactly the granted sites. */
export function registerAddedSites(): Promise<void> {
  registering = registering.then(register).catch(console.error);
  return registering;
}

/** Pages that were open before an install, an update or a grant get the guard without a reload. */
export async function guardOpenTabs(): Promise<void> {
  const tabs = await browser.tabs.query({ url: [...BUILT_IN_ORIGINS, ...(await addedOrigins())], discarded: false });
  await Promise.allSettled(
    tabs.map(({ id = -1 }) =>
      browser.scripting.executeScript({
        target: { tabId: id, allFrames: true },
        files: ['/guard.js'],
        injectImmediately: true,
      }),
    ),
  );
}

export async function onSitesChanged(): Promise<void> {
  await registerAddedSites();
  await guardOpenTabs();
  await teachGrantedTab();
}
