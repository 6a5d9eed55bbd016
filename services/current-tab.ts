import browser from 'webextension-polyfill';
import type { TabStatus } from '../core/messages';
import { builtInsOn, originsOf } from '../platforms/support/lookup';
import { ask } from './client';

export interface CurrentTab {
  id: number;
  /** Set for a web page. */
  host?: string;
  /** What the guard needs to work there. */
  origins: string[];
  granted: boolean;
  status?: TabStatus;
}

export async function readCurrentTab(): Promise<CurrentTab> {
  const [{ id = -1, url = '' } = {}] = await browser.tabs.query({ active: true, currentWindow: true });
  if (!/^https?:/.test(url)) return { id, origins: [], granted: false };
  const { protocol, hostname: host } = new URL(url);
  const builtIn = builtInsOn(host).flatMap(originsOf);
  // Firefox's match patterns take no port.
  const origins = builtIn.length > 0 ? builtIn : [`${protocol}//${host}/*`];
  const [granted, status] = await Promise.all([
    browser.permissions.contains({ origins }),
    ask<TabStatus | undefined>({ type: 'tab-status', tabId: id }).catch(() => undefined),
  ]);
  return { id, host, origins, granted, status };
}

/** Must be called straight from the click. The background does the rest, since the prompt can close the popup. */
export function guardSite({ id, origins }: CurrentTab): Promise<boolean> {
  void ask({ type: 'teach', tabId: id, onceGranted: true });
  return browser.permissions.request({ origins });
}
