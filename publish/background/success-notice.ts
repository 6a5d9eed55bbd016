import browser from 'webextension-polyfill';
import { storedAddress } from '../../core/address';
import type { NoticeLink } from '../../platforms/support/platform';

/** A frozen tab never answers, and must not hold up the read-back. */
const ANSWER_MS = 1_000;

/** Runs in the page. */
function linksInNotice(): { url: string; links: NoticeLink[] } {
  const selector = ':is([class*="success" i], [role="status"], .flash.notice) a[href]';
  const links = [...document.querySelectorAll<HTMLAnchorElement>(selector)].slice(0, 10);
  return { url: location.href, links: links.map((link) => ({ url: link.href, text: link.textContent?.trim() ?? '' })) };
}

/** "Your post was added" is served once, so only the tab still has it. Its links say where to read. */
export async function readSuccessNotice(tabId: number | undefined, landingUrl?: string): Promise<NoticeLink[]> {
  if (!tabId || !landingUrl) return [];
  const asked = browser.scripting
    .executeScript({ target: { tabId }, func: linksInNotice, injectImmediately: true })
    .catch(() => []);
  const [frame] = await Promise.race([asked, new Promise<[]>((resolve) => setTimeout(resolve, ANSWER_MS, []))]);
  const page = frame?.result as ReturnType<typeof linksInNotice> | undefined;
  return page && storedAddress(page.url) === landingUrl ? page.links : [];
}
