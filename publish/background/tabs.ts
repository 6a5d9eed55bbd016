/* All that features may know of the guard's live state. */
import type { Attempt, Draft } from '../../core/model';
import type { Measures } from '../../core/preflight';
import { db } from '../../runtime/database';
import { editorsOf, pressesOf } from '../model/state';
import type { Arming, Verdict } from '../model/view';
import { apply, readState } from './guard';

export { askToLook as lookAgain } from './notify';

export interface TabEditor {
  account: string;
  arming: Arming;
  draft?: Draft;
  measures?: Measures;
  verdict?: Verdict;
}

/** The editor that a tab shows, with the verdict on it as of now. */
export async function editorIn(tabId: number): Promise<TabEditor | undefined> {
  await apply(() => [{ type: 'refresh', tabId }]);
  const [found] = editorsOf(await readState(), tabId);
  if (!found) return undefined;
  const { arming, draft, measures, verdict } = found.editor;
  return { account: found.frame.account, arming, draft, measures, verdict };
}

/** The latest attempt made in a tab. */
export async function attemptIn(tabId: number): Promise<Attempt | undefined> {
  const press = pressesOf(await readState(), tabId).at(-1);
  return press && db.attempts.get(press.attemptId);
}

/** When this run of the browser, or of this version of the extension, began. A tab's id means nothing in another. */
export async function sessionStart(): Promise<number> {
  // The start is the first thing that takes the lock.
  await apply(() => []);
  return (await readState()).startedAt;
}
