import browser, { type Scripting } from 'webextension-polyfill';
import { patternOf, patternsFor } from '../../history/data/access';
import { addedOrigins, coversAllSites } from '../../history/host-access';
import { SELF_HOSTED } from '../../platforms';
import { SITE_PREFIX } from '../../platforms/any-site';
import { BUILT_IN_DOMAINS, BUILT_IN_ORIGINS } from '../../platforms/support/lookup';
import { db } from '../../runtime/database';
import { askAllToLook } from './notify';

const BUILT_IN_SITES = BUILT_IN_DOMAINS.map((domain) => `*://*.${domain}/*`);
/** A frozen tab answers no injection, and must not hold up the others. */
const INJECTION_MS = 1_000;
const DASHBOARDS = SELF_HOSTED.flatMap(({ pages }) => pages);

async function wantedScripts(): Promise<Scripting.RegisteredContentScript[]> {
  const [granted, sites, platforms] = await Promise.all([
    addedOrigins(),
    db.sites.toArray().catch(() => []),
    db.platforms.toArray().catch(() => []),
  ]);
  const everywhere = granted.filter(coversAllSites);
  const chosen = everywhere.length > 0 ? [...DASHBOARDS, ...sites.map(({ origin }) => patternOf(origin))] : [];
  const awake = [...new Set([...granted.filter((pattern) => !coversAllSites(pattern)), ...chosen])];
  // A pattern names no port, so a site that has one is switched off only by the guard's answer.
  const off = platforms.filter(({ id, off: isOff }) => isOff && id.startsWith(SITE_PREFIX) && !/:\d+$/.test(id));
  const spared = [
    ...BUILT_IN_SITES,
    ...off.flatMap(({ id }) => patternsFor(id)).filter((each) => !awake.includes(each)),
  ];
  const scripts: Scripting.RegisteredContentScript[] = [
    { id: 'added-sites', js: ['guard.js'], matches: awake, excludeMatches: BUILT_IN_ORIGINS },
    { id: 'everywhere', js: ['everywhere.js', 'guard.js'], matches: everywhere, excludeMatches: [...spared, ...awake] },
    // model/watched.ts says why some pages' own worlds are never entered.
    {
      id: 'watcher',
      js: ['watcher.js'],
      matches: granted,
      excludeMatches: [...spared, ...DASHBOARDS],
      world: 'MAIN',
    },
  ];
  return scripts
    .filter(({ matches }) => matches?.length)
    .map((each) => ({ ...each, runAt: 'document_start', allFrames: true }));
}

let registered: string | undefined;

async function register(): Promise<void> {
  const scripts = await wantedScripts();
  if (JSON.stringify(scripts) === registered) return;
  const current = (await browser.scripting.getRegisteredContentScripts()).map(({ id }) => id);
  for (const script of scripts) {
    await (current.includes(script.id)
      ? browser.scripting.updateContentScripts([script])
      : browser.scripting.registerContentScripts([script]));
  }
  const ids = current.filter((id) => !scripts.some((script) => script.id === id));
  if (ids.length > 0) await browser.scripting.unregisterContentScripts({ ids });
  registered = JSON.stringify(scripts);
}

/** Makes the guard run on exactly the granted sites. */
export function registerAddedSites(): Promise<void> {
  return navigator.locks.request('added sites', register).catch(console.error);
}

/** Pages that were open before an install, an update or a grant get the guard without a reload. */
export async function guardOpenTabs(): Promise<void> {
  const inject = (target: Scripting.InjectionTarget, files: string[], world?: 'MAIN'): Promise<unknown> =>
    browser.scripting.executeScript({ target, files: files.map((file) => `/${file}`), world, injectImmediately: true });
  const tabsAt = (url: string[] = []) => (url.length > 0 ? browser.tabs.query({ url, discarded: false }) : []);
  const scripts = [{ js: ['guard.js'], matches: BUILT_IN_ORIGINS }, ...(await wantedScripts()).toReversed()];
  for (const { js = [], matches, excludeMatches, world } of scripts as Scripting.RegisteredContentScript[]) {
    const [tabs, spared] = await Promise.all([tabsAt(matches), tabsAt(excludeMatches)]);
    const ids = tabs.flatMap(({ id }) => (id && !spared.some((tab) => tab.id === id) ? id : []));
    // The watcher only into the top frame, whose address is known: an inner one may be a built-in platform's.
    const injections = ids.map((tabId) =>
      inject({ tabId, allFrames: world !== 'MAIN' }, js, world === 'MAIN' ? world : undefined),
    );
    await Promise.race([Promise.allSettled(injections), new Promise((resolve) => setTimeout(resolve, INJECTION_MS))]);
  }
}

export async function onSitesChanged(): Promise<void> {
  await registerAddedSites();
  await guardOpenTabs();
  await askAllToLook();
}
