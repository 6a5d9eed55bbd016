/* What a page says of its own writes, and of how the site answered them. */

import { storedAddress } from '../../core/address';
import { UNKNOWN_ACCOUNT } from '../../core/model';
import { blockOn, isSameAddress, removeBlocks } from './blocks';
import { rememberTitle, toDraft } from './drafts';
import type { GuardEvent } from './events';
import { showIn, startAttempt } from './presses';
import { ASKED_BY, isNormal, isRefused } from './replies';
import { pairForms } from './requests';
import { editorById, frameAt } from './state';
import type { Turn } from './turn';

type EventOf<Type> = Extract<GuardEvent, { type: Type }>;

/** The draft went to the site with no press, as a draft or for a preview. */
export function noteSave(turn: Turn, { from, draft }: EventOf<'saved'>): void {
  const { state } = turn;
  const platform = frameAt(state, from)?.platform.id;
  const editor = editorById(state, draft.editorId)?.editor;
  if (!platform || editor?.verdict?.kind === 'update') return;
  if (editor?.verdict?.kind === 'ready' && !editor.verdict.overridden) editor.savedAt ??= turn.now;
  rememberTitle(state, platform, toDraft(state, platform, draft), true, from.tabId);
}

export function noteSend(turn: Turn, { from, attemptId, id, url, formAt, step }: EventOf<'sent'>): void {
  const { state } = turn;
  const before = turn.attempt(attemptId);
  // A message that a dying worker did not answer is sent again.
  if (!before || before.request?.id === id) return;
  const further = before.request && before.state !== 'released' && (before.request.further || !isRefused(before.reply));
  turn.advance(attemptId, { type: 'request', id, url, further, isForm: formAt !== undefined });
  const press = Object.assign(showIn(turn, from, attemptId), { answer: undefined, hasLeft: false });
  if (step) press.steps.push(step);
  const editor = editorById(state, before.editorId)?.editor;
  if (editor) editor.override = undefined;
  if (formAt === undefined) return;
  state.forms.push({ tabId: from.tabId, attemptId, requestId: id, url, at: turn.now, leftAt: formAt });
  pairForms(turn);
}

/** A short post has no press of its own on record: it begins with its write. */
export function recordShortPost(turn: Turn, event: EventOf<'posted'>): void {
  const { id, from, platform, url, key, copies, sent, documentId } = event;
  if (turn.attempt(id)) return;
  const draft = { editorId: id, openedAt: turn.now, title: '', ...key, quiet: true };
  const where = { platform, account: UNKNOWN_ACCOUNT, editorUrl: url, copiesBefore: copies };
  startAttempt(turn, from, { ...draft, ...where, id, pressedAt: turn.now });
  showIn(turn, from, id).documentId = documentId;
  noteSend(turn, { type: 'sent', from, attemptId: id, id, ...sent });
}

export function noteAnswer(turn: Turn, { attemptId, id, status, outcome }: EventOf<'answered'>): void {
  const isAnswered = status >= 200 && status < 400;
  turn.advance(attemptId, { type: 'reply', id, status, refused: isAnswered && outcome === 'refused' });
  const isLatest = turn.attempt(attemptId)?.request?.id === id;
  if (isLatest && outcome === 'complaint') turn.advance(attemptId, { type: 'asked', for: 'correction' });
}

/** After a normal reply the page has put something new before the user. */
export function noteAsked(turn: Turn, { from, attemptId, shows }: EventOf<'asked'>): void {
  const attempt = turn.attempt(attemptId);
  if (!attempt || attempt.post || !isNormal(attempt.reply)) return;
  // The page will send the post again once the user has dealt with its dialog.
  if (!frameAt(turn.state, from)?.platform.isGeneric)
    removeBlocks(turn, (block) => block.attemptId === attemptId && !block.navigates);
  else if (shows !== 'dialog') turn.advance(attemptId, { type: 'asked', for: ASKED_BY[shows] });
}

export function noteAnswerRead(turn: Turn, event: EventOf<'answer-read'>): void {
  const { from, attemptId, url, asksStep } = event;
  const { presses, requests } = turn.state;
  const press = presses.find((each) => each.attemptId === attemptId);
  // A page that was a form's reply has no address to read: a GET of it may do anything.
  const isPostedTo = requests.some((each) => each.of?.attemptId === attemptId && isSameAddress(each.url, url));
  const isReply = isPostedTo || blockOn(turn, { ...from, url, navigates: true })?.attemptId === attemptId;
  const landingUrl = isReply && event.landingUrl === storedAddress(url) ? undefined : event.landingUrl;
  if (asksStep && !turn.attempt(attemptId)?.asked) turn.advance(attemptId, { type: 'asked', for: 'step' });
  if (event.isDeadEnd && press?.answer?.isFirst) turn.advance(attemptId, { type: 'doubted' });
  land(turn, attemptId, landingUrl ?? event.threadUrl);
}

/** An address is read for one answer only, however often the page shows it. */
export function land(turn: Turn, attemptId: string, url: string | undefined): void {
  const press = turn.state.presses.find((each) => each.attemptId === attemptId);
  const editorUrl = turn.attempt(attemptId)?.editorUrl;
  if (!url || !editorUrl || !press || press.landed?.includes(url) || new URL(url).origin !== new URL(editorUrl).origin)
    return;
  press.landed = [...(press.landed ?? []), url];
  turn.advance(attemptId, { type: 'landed', url });
}
