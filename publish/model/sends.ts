/* What a page says of its own writes, and of how the site answered them. */

import { storedAddress } from '../../core/address';
import { blockOn, isSameAddress, removeBlocks } from './blocks';
import { rememberTitle, toDraft } from './drafts';
import type { GuardEvent } from './events';
import { showIn } from './presses';
import { isNormal, isRefused } from './replies';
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
  rememberTitle(state, platform, toDraft(state, platform, draft), true);
}

export function noteSend(turn: Turn, { from, attemptId, id, url, formAt, step }: EventOf<'sent'>): void {
  const { state } = turn;
  const before = turn.attempt(attemptId);
  if (!before) return;
  const further = before.request && before.state !== 'released' && (before.request.further || !isRefused(before.reply));
  turn.advance(attemptId, { type: 'request', id, url: before.quiet ? new URL(url).origin : url, further });
  const press = Object.assign(showIn(turn, from, attemptId), { answer: undefined, hasLeft: false });
  if (step) press.steps.push(step);
  const editor = editorById(state, before.editorId)?.editor;
  if (editor) editor.override = undefined;
  if (formAt === undefined) return;
  state.forms.push({ attemptId, requestId: id, url, at: turn.now, leftAt: formAt });
  pairForms(turn);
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
  else if (shows !== 'dialog')
    turn.advance(attemptId, { type: 'asked', for: shows === 'challenge' ? 'step' : 'correction' });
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
  // An address is read for one answer only, however often the page shows it.
  if (!landingUrl || !press || press.landed?.includes(landingUrl)) return;
  press.landed = [...(press.landed ?? []), landingUrl];
  turn.advance(attemptId, { type: 'landed', url: landingUrl });
}
