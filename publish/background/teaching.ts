import browser from 'webextension-polyfill';
import type { Lesson, SiteDescription } from '../../core/site';
import { hasAccess } from '../../history/host-access';
import { platformAt } from '../../platforms/support/lookup';
import { db } from '../../runtime/database';
import { editorSeat, greetAgain, readRoom } from './seats';

/** Opens the pointing panel in the frame that has the most of an editor. */
export async function teach(tabId: number): Promise<void> {
  const frameId = editorSeat(await readRoom(), tabId)?.frameId ?? 0;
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

export async function lessonFor(address: string): Promise<Lesson> {
  const site = await db.sites.get(new URL(address).origin);
  return { site, page: platformAt(address, site).page };
}

/** A page may describe only its own origin. */
export async function saveLesson(address: string, site: SiteDescription): Promise<void> {
  await db.sites.put({ ...site, origin: new URL(address).origin });
  await greetAgain();
}
