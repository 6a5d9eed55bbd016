import browser from 'webextension-polyfill';
import type { SiteDescription, Teaching } from '../../core/site';
import { hasAccess } from '../../history/host-access';
import { platformAt } from '../../platforms/support/lookup';
import { db } from '../../runtime/database';
import { leadingFrame } from '../model/state';
import { readState } from './guard';
import { askAllToLook } from './notify';

/** Opens the pointing panel in the frame that has the most of an editor. */
export async function teach(tabId: number): Promise<void> {
  const frameId = leadingFrame(await readState(), tabId)?.frameId ?? 0;
  await browser.scripting.executeScript({ target: { tabId, frameIds: [frameId] }, files: ['/teach.js'] });
}

/** The browser's permission prompt can close the popup, so the background remembers what was asked for. */
export function teachOnceGranted(tabId: number): Promise<void> {
  return browser.storage.session.set({ tabToTeach: tabId });
}

export async function teachGrantedTab(): Promise<void> {
  const { tabToTeach } = await browser.storage.session.get('tabToTeach');
  if (typeof tabToTeach !== 'number') return;
  await browser.storage.session.remove('tabToTeach');
  const { url } = await browser.tabs.get(tabToTeach);
  // WordPress and the built-in platforms need no teaching.
  const platform = url ? platformAt(url) : undefined;
  if (platform?.page.isGeneric && (await hasAccess(platform))) await teach(tabToTeach);
}

export async function teachingFor(address: string): Promise<Teaching> {
  const site = await db.sites.get(new URL(address).origin);
  return { site, page: platformAt(address, site).page };
}

/** A page may describe only its own origin. */
export async function saveTeaching(address: string, site: SiteDescription): Promise<void> {
  await db.sites.put({ ...site, origin: new URL(address).origin });
  await askAllToLook();
}
