/* A press went through, sent nothing, was stopped, or was wanted after all. */

import { isSameDraft, isSameOwner, type Owner } from '../../core/identity';
import { type Attempt, type Draft, UNKNOWN_ACCOUNT } from '../../core/model';
import { isOpen, PAGE_CODES } from '../../core/states';
import type { NewAttempt } from './attempt';
import { isSameAddress } from './blocks';
import { rememberTitle, toDraft } from './drafts';
import type { GuardEvent, PressEvent } from './events';
import { ownerOf, recallRivals } from './permits';
import { editorById, type FrameEditor, type FrameId, frameAt, pressesOf, type TabPress } from './state';
import type { Turn } from './turn';
import { overrideKey } from './verdict';

const DAY = 86_400_000;
/** Beyond these, a tab forgets its oldest presses whose results are known. */
const MAX_TAB_PRESSES = 10;

/** Shows an attempt in a tab, and lets that tab's pages speak of it. */
export function showIn(turn: Turn, { tabId, frameId }: FrameId, attemptId: string): TabPress {
  const { state } = turn;
  const own = pressesOf(state, tabId);
  const known = own.find((press) => press.attemptId === attemptId);
  if (known) return Object.assign(known, { dismissed: false });
  const closed = own.filter((press) => !isOpen(turn.attempt(press.attemptId)?.state ?? 'not-sent'));
  for (const press of closed) press.dismissed = true;
  const dropped = closed.slice(0, Math.max(0, own.length + 1 - MAX_TAB_PRESSES));
  const documentId = frameAt(state, { tabId, frameId })?.documentId;
  const press = { tabId, frameId, attemptId, documentId, steps: [], writes: [] };
  state.presses = [...state.presses.filter((each) => !dropped.includes(each)), press];
  return press;
}

/** Starts an attempt, which takes over from the earlier ones of its draft. */
export function startAttempt(turn: Turn, from: FrameId, press: NewAttempt): Attempt {
  const earlier = turn.attempts.filter((other) => isSameOwner(other, press) && isSameDraft(other, press));
  for (const { id } of earlier) turn.advance(id, { type: 'superseded' });
  const isRetry = earlier.some(
    ({ releasedBy, state, changedAt }) =>
      state === 'released' && releasedBy === 'retry-gate' && changedAt > press.pressedAt - DAY,
  );
  const attempt = turn.begin({ ...press, isRetry }, from.tabId);
  showIn(turn, from, attempt.id);
  return attempt;
}

export function recordPress(turn: Turn, event: PressEvent): void {
  const { state } = turn;
  const { from, permit, platform, control, url, at } = event;
  const { frame = frameAt(state, from), editor } = editorById(state, event.draft.editorId) ?? {};
  if (editor?.permit === permit) editor.permit = undefined;
  // The same press is reported twice where it comes with a permit's return too.
  if (!turn.attempt(permit)) {
    const draft = toDraft(state, platform, event.draft, editor?.measures);
    const olderPost = editor?.verdict?.kind === 'ready' ? editor.verdict.olderPost : undefined;
    const owner = { platform, account: frame?.account ?? UNKNOWN_ACCOUNT };
    if (frame?.platform.isGeneric) rememberTitle(state, platform, draft, false, from.tabId);
    startAttempt(turn, from, { ...draft, ...owner, id: permit, editorUrl: url, pressedAt: at, control, olderPost });
  }
  if (event.unwatched) turn.advance(permit, { type: 'unwatched', why: event.unwatched });
}

/** The page saw no publish. A write that the browser saw and the page did not, as a worker's, may have been one. */
export function noteSilence(turn: Turn, { from, attemptId, writes }: Extract<GuardEvent, { type: 'silent' }>): void {
  const seen = pressesOf(turn.state, from.tabId).find((press) => press.attemptId === attemptId)?.writes ?? [];
  const isUnread = seen.some((url) => !writes.some((known) => isSameAddress(known, url)));
  turn.advance(attemptId, isUnread ? { type: 'unwatched', why: 'unread-request' } : { type: 'silent' });
}

function auditStop(turn: Turn, { frame, editor }: FrameEditor, isOverride: boolean): void {
  const { verdict, draft } = editor;
  if (verdict?.kind !== 'duplicate' && verdict?.kind !== 'preflight') return;
  const { kind } = verdict;
  const post = kind === 'duplicate' ? verdict.post : undefined;
  const subject = { ...ownerOf(frame), title: draft.title, url: post?.url ?? frame.url, attemptId: post?.attemptId };
  const rules = kind === 'preflight' ? [...new Set(verdict.failures.map(({ rule }) => rule))].join() : '';
  if (isOverride) turn.emit({ type: 'audit', subject, action: `${kind}-allowed`, code: 0, note: rules || 'person' });
  else turn.emit({ type: 'audit', subject, action: `${kind}-stopped`, code: PAGE_CODES[kind], note: rules });
}

export function noteStop(turn: Turn, { from, editorId, attemptId }: Extract<GuardEvent, { type: 'stopped' }>): void {
  if (attemptId) showIn(turn, from, attemptId);
  const subject = editorById(turn.state, editorId);
  const verdict = subject?.editor.verdict;
  const made = verdict?.kind === 'duplicate' && verdict.post.attemptId;
  const shown = pressesOf(turn.state, from.tabId).find((press) => !press.dismissed && press.attemptId === made);
  const repeated = attemptId ?? (verdict?.kind === 'locked' ? verdict.attempt.id : shown?.attemptId);
  if (repeated) turn.advance(repeated, { type: 'repeat' });
  else if (subject) auditStop(turn, subject, false);
}

export function noteOverride(turn: Turn, { editorId, titleRepeats }: Extract<GuardEvent, { type: 'override' }>): void {
  const subject = editorById(turn.state, editorId);
  const verdict = subject?.editor.verdict;
  if (!subject || (verdict?.kind !== 'duplicate' && verdict?.kind !== 'preflight')) return;
  const { frame, editor } = subject;
  const { kind } = verdict;
  if (!titleRepeats) {
    auditStop(turn, subject, true);
    editor.override = { ...editor.override, [kind]: overrideKey(kind, editor) };
  } else if (kind === 'duplicate' && verdict.text) {
    const about = { ...ownerOf(frame), title: editor.draft.title, url: frame.url };
    turn.emit({ type: 'let-title-repeat', platform: about.platform, title: about.title });
    turn.emit({ type: 'audit', subject: about, action: 'title-repeats', code: 0, note: 'person' });
  }
  dismiss(turn, frame.tabId);
  recallRivals(turn, subject);
}

/** Closes one result, or all that are known. The forms that followed it may then be sent again. */
export function dismiss(turn: Turn, tabId: number, attemptId?: string): void {
  for (const press of pressesOf(turn.state, tabId)) {
    const isKnown = !isOpen(turn.attempt(press.attemptId)?.state ?? 'not-sent');
    if (attemptId ? press.attemptId === attemptId : isKnown) press.dismissed = true;
    if (press.attemptId === attemptId && isKnown) press.steps = [];
  }
}

/** What a press and its draft leave in an attempt, for a form that the browser sends again. */
export function draftOf(attempt: Attempt): Draft & Owner & Pick<Attempt, 'editorUrl' | 'control' | 'copiesBefore'> {
  const { editorId, openedAt, title, body, sketch, draftId, qualifier, prefilled, inputs, saved, quiet } = attempt;
  const { platform, account, editorUrl, control, copiesBefore } = attempt;
  const draft = { editorId, openedAt, title, body, sketch, draftId, qualifier, prefilled, inputs, saved, quiet };
  return { ...draft, platform, account, editorUrl, control, copiesBefore };
}
