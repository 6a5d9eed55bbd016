/* All that features may know of the guard's live state. */
import browser from 'webextension-polyfill';
import type { Attempt, Draft } from '../../core/model';
import type { Measures } from '../../core/preflight';
import type { Notice } from '../model/messages';
import type { Arming, Verdict } from '../model/view';
import { attemptOfTab } from './request-match';
import { editorSeat, readRoom, withRoom } from './seats';
import { viewOf } from './views';

export interface TabEditor {
  account: string;
  arming: Arming;
  draft?: Draft;
  measures?: Measures;
  verdict?: Verdict;
}

/** The editor that a tab shows, with the verdict on it as of now. */
export function editorIn(tabId: number): Promise<TabEditor | undefined> {
  return withRoom(async (room) => {
    const seat = editorSeat(room, tabId);
    if (!seat) return undefined;
    const { account, arming, draft, measures } = seat;
    return { account, arming, draft, measures, verdict: (await viewOf(room, seat)).verdict };
  });
}

/** The latest attempt made in a tab. */
export async function attemptIn(tabId: number): Promise<Attempt | undefined> {
  return attemptOfTab(await readRoom(), tabId);
}

/** When this run of the browser, or of this version of the extension, began. A tab's id means nothing in another. */
export function sessionStart(): Promise<number> {
  return withRoom(({ startedAt }) => startedAt);
}

/** Has the guard read a tab's page now, and not on its own timer. It does not throw where the tab has no guard. */
export async function lookAgain(tabId: number): Promise<void> {
  await browser.tabs.sendMessage(tabId, { type: 'greet' } satisfies Notice).catch(() => undefined);
}
