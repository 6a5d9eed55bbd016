import type { Draft } from '../../core/model';
import { isOpen } from '../../core/states';
import { isSameDraft } from '../../history/identity';
import type { Platform } from '../../platforms/support/platform';
import { announceChange } from '../../runtime/changes';
import { db } from '../../runtime/database';
import type { PageAnswer, PageMessageOf } from '../model/messages';
import { withBody } from './draft-text';
import { checkList, verifyDuplicate } from './list-check';
import type { Room, Seat } from './seats';
import { answerView, rivalsOf, withdrawPermit } from './views';

/** Stops showing the tab's result once the editor is about another post. */
async function dropStaleResult(room: Room, seat: Seat, draft: Draft): Promise<void> {
  const tab = room.tabs[seat.tabId];
  const attempt = tab && !tab.dismissed && (await db.attempts.get(tab.attemptId));
  if (!tab || !attempt) return;
  const needsFixing = isOpen(attempt.state) || attempt.state === 'failed';
  if (needsFixing && isSameDraft(attempt, draft)) return;
  // The page around an editor's frame can report the pressed title only after the press.
  const isNewTitle = ![seat.draft?.title, attempt.title, ''].includes(draft.title);
  const retitled = seat.draft?.editorId === draft.editorId && isNewTitle;
  const isAbout = draft.editorId === attempt.editorId || tab.formLanding || seat.frameId !== tab.frameId;
  tab.dismissed = !isAbout || (retitled && seat.arming !== 'update');
}

/** Takes a page's draft as it stands, and answers with the verdict on it. */
export async function sync(
  room: Room,
  seat: Seat,
  platform: Platform,
  message: PageMessageOf<'sync'>,
): Promise<PageAnswer> {
  const { account, arming, url } = message;
  // A preview or a failed check serves the user's own title again.
  const prefilled = message.draft?.prefilled && !room.typedTitles[seat.tabId];
  const draft = message.draft && withBody({ ...message.draft, prefilled }, seat.measures);
  const isNewEditor = draft?.editorId !== seat.draft?.editorId || (account !== undefined && account !== seat.account);
  const affectsOtherFrames = seat.arming !== arming;
  Object.assign(seat, { arming, url, revision: message.revision, account: account ?? seat.account });
  if (draft) await dropStaleResult(room, seat, draft);
  seat.draft = draft;
  if (isNewEditor) seat.override = undefined;
  if (draft) checkList(platform, seat, isNewEditor, account);
  if (message.claim) for (const rival of rivalsOf(room, seat)) await withdrawPermit(room, rival);

  const view = await answerView(room, seat);
  if (view.verdict?.kind === 'duplicate') verifyDuplicate(platform, seat, view.verdict.post);
  if (affectsOtherFrames) announceChange();
  return { view };
}
