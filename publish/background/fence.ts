/*
 * A fence closes the publish address to one tab. It stops the repeats that raise no event in the page:
 * F5 on an error page, `form.submit()`, and a page's own late or repeated request.
 */
import browser from 'webextension-polyfill';
import type { TabState } from './seats';

type Fence = NonNullable<TabState['fence']>;

/** Matches the address with any query, which signatures and nonces make differ, but no address below it. */
function filterFor(address: string): string {
  const { origin, pathname, search, hash } = new URL(address);
  // `^` would also match a slash. It is the one ending that holds whether or not a browser keeps the fragment.
  return `|${origin}${pathname}${search ? '?' : hash ? '^' : '|'}`;
}

export function isFenced(tab: TabState | undefined, address: string, navigates: boolean): boolean {
  return tab?.fence?.navigates === navigates && filterFor(tab.fence.url) === filterFor(address);
}

export async function raiseFence(tabId: number, tab: TabState, fence: Fence): Promise<void> {
  tab.fence = fence;
  await browser.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [tabId],
    addRules: [
      {
        id: tabId,
        action: { type: 'block' },
        condition: {
          tabIds: [tabId],
          urlFilter: filterFor(fence.url),
          excludedRequestMethods: ['get', 'head', 'options'],
          resourceTypes: fence.navigates ? ['main_frame', 'sub_frame'] : ['xmlhttprequest'],
        },
      },
    ],
  });
}

export async function lowerFence(tabId: number, tab: TabState | undefined): Promise<void> {
  if (!tab?.fence) return;
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: [tabId] });
  tab.fence = undefined;
}
