/* A permit lets the user's own click through with no round trip. Only one editor holds it for a post. */
import { isSameDraft, isSameOwner, type Owner } from '../../core/identity';
import { toDraft } from './drafts';
import type { PageDraft } from './messages';
import { editorById, editorsOf, type Frame, type FrameEditor, type GuardState } from './state';
import type { Turn } from './turn';

export const ownerOf = ({ platform, account }: Frame): Owner => ({ platform: platform.id, account });

/** The other editors that hold a permit for the same post. */
function rivalsOf(state: GuardState, { frame, editor }: FrameEditor): FrameEditor[] {
  return editorsOf(state).filter(
    (other) =>
      other.editor !== editor &&
      other.editor.permit &&
      isSameOwner(ownerOf(other.frame), ownerOf(frame)) &&
      isSameDraft(other.editor.draft, editor.draft),
  );
}

/** Asks a page for its permit. Its answer says whether it used it first. */
export function recall(turn: Turn, { frame, editor }: FrameEditor, { again = false } = {}): void {
  if (editor.recalled && !again) return;
  editor.recalled = true;
  frame.viewed = undefined;
  const { tabId, frameId, documentId } = frame;
  const { editorId } = editor.draft;
  turn.emit({ type: 'recall', to: { tabId, frameId }, documentId, editorId, serial: ++turn.state.serial });
}

/** The user is at work in this editor, so it is next in line. */
export function recallRivals(turn: Turn, claimant: FrameEditor): void {
  const rivals = rivalsOf(turn.state, claimant);
  for (const rival of rivals) recall(turn, rival);
  if (rivals.length > 0) turn.state.claimant = claimant.editor.draft.editorId;
}

export function takePermitBack(turn: Turn, editorId: string, reported: PageDraft | undefined): void {
  const found = editorById(turn.state, editorId);
  if (!found?.editor.recalled) return;
  const { frame, editor } = found;
  Object.assign(editor, { permit: undefined, recalled: false });
  // A request that waits for this answer may be about a title that the page has not reported yet.
  const isWaitedFor = turn.state.requests.some(({ awaits }) => awaits?.editorId === editorId);
  if (reported?.editorId === editorId && isWaitedFor)
    editor.draft = toDraft(turn.state, frame.platform.id, reported, editor.measures);
}

/** Gives an editor that may publish its permit, if no other holds it. */
export function grantPermit(turn: Turn, holder: FrameEditor): void {
  const { editor } = holder;
  const { verdict } = editor;
  const mayHold = verdict?.kind === 'ready' && rivalsOf(turn.state, holder).length === 0;
  if (editor.recalled) return;
  if (mayHold) {
    editor.permit ??= turn.newId();
    verdict.permit = editor.permit;
  } else if (editor.permit) recall(turn, holder);
}
