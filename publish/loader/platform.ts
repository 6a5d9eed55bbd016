/* The loader of a built-in platform, which knows its editors and lists by their addresses. */
import { browser } from 'wxt/browser';
import { t } from '../../locales/translate';
import { matchAddress } from '../page/dom';
import { createIndicator } from '../page/indicator';
import { isConnected, scriptScope } from '../page/scope';
import { loadForEditors } from './editors';
import { startLoader } from './loader';

// The build fills this in from the descriptions, which are too large for every page.
declare const __BUILT_IN_PAGES__: string[];

export function startPlatformLoader(): void {
  const look = loadForEditors(startLoader, () => matchAddress(__BUILT_IN_PAGES__) !== undefined, showAbsence);
  if (!look) return;
  // Unlike a patch of `history`, the Navigation API is invisible to the page.
  (window as { navigation?: EventTarget }).navigation?.addEventListener('currententrychange', look);
  // Going back from an editor may have to open an address that is closed to the tab.
  addEventListener('pageshow', async ({ persisted }) => {
    if (persisted && (await browser.storage.local.get('isPreloading')).isPreloading)
      await scriptScope.publishOnceLoader?.load();
  });
  look();
}

function showAbsence(): void {
  // A script that has lost its extension cannot translate, and the new version brings a guard of its own.
  if (!isConnected()) return;
  const indicate = createIndicator();
  indicate({ tone: 'bad', text: t('fault_internal') });
  const waiting = setInterval(() => {
    if (!scriptScope.publishOnce) return void scriptScope.publishOnceLoader?.load();
    indicate(undefined);
    clearInterval(waiting);
  }, 1_000);
}
