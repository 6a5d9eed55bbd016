/*
 * press → submitting ─request→ submitted ─read→ confirmed | in-review → confirmed | rejected
 *             │                    ├─ clear refusal → failed
 *             └─quiet→ not-sent    └─ no evidence in time → unconfirmed ─retry gate or person→ released
 *
 * - Only a read, or a person, leads to confirmed.
 * - Only a clear refusal leads to failed.
 * - A request reopens an attempt that had lifted its lock, and a read that finds the post settles any attempt.
 */

import type { Attempt, AuditAction, AuditRow, Finding, Post, ReadProblem } from '../../core/model';
import { type AttemptState, codeOf, isOpen } from '../../core/states';
import { isRefusingStatus } from './refusal';
import { retryGate } from './retry';

export type AttemptEvent =
  | { type: 'request'; id: string; url: string; draftId?: string }
  | { type: 'reply'; status: number }
  /** The page has waited and nothing left. */
  | { type: 'quiet' }
  /** The editor is gone: the tab moved on or was closed. */
  | { type: 'left'; landingUrl?: string }
  /** The browser or the extension restarted, so events may have been lost. */
  | { type: 'interrupted' }
  /** A request may have left unseen: the worker was down just after the press, or has no access to the host. */
  | { type: 'unwatched'; why: 'restart' | 'permission' }
  | { type: 'page-error'; text: string; refusal: boolean }
  | { type: 'repeat' }
  | { type: 'read'; finding: Finding; startedAt: number }
  | { type: 'retry'; finding: Finding; startedAt: number }
  | { type: 'decided'; published: boolean }
  /** A newer press of the same draft takes over the watch. */
  | { type: 'superseded' }
  | { type: 'acknowledged' };

export type Effect = { type: 'audit'; row: AuditRow } | { type: 'claim'; post: Post };

export interface Step {
  attempt: Attempt;
  effects: Effect[];
}

const SECOND = 1_000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

const UNCONFIRMED_AFTER_MS = 15 * SECOND;

/** Read-backs, counted from the reply or, without one, from the request or the press. */
const LATER_READS = [30 * SECOND, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 8 * HOUR, 24 * HOUR];
const UNKNOWN_READS = [500, 1_500, 3_500, 7_500, UNCONFIRMED_AFTER_MS, ...LATER_READS];
const READS: Record<AttemptState, number[]> = {
  submitting: [5 * SECOND],
  submitted: UNKNOWN_READS,
  unconfirmed: UNKNOWN_READS,
  'in-review': [5 * SECOND, 15 * SECOND, ...LATER_READS],
  // The lock is off in these three, so a last look catches a post that went out all the same.
  'not-sent': [5 * SECOND],
  failed: [5 * SECOND],
  released: LATER_READS.slice(0, 5),
  confirmed: [],
  rejected: [],
};

const NO_BETTER_READ: ReadProblem[] = ['no-list', 'passive', 'unlisted'];

const STATE_OF_POST = {
  live: 'confirmed',
  'in-review': 'in-review',
  rejected: 'rejected',
  blocked: 'rejected',
} as const;

function lastSignalAt(attempt: Attempt): number {
  return attempt.reply?.at ?? attempt.request?.at ?? attempt.pressedAt;
}

function withNextRead(attempt: Attempt, now: number): Attempt {
  const from = lastSignalAt(attempt);
  const offset = READS[attempt.state].find((delay) => from + delay > now);
  return { ...attempt, nextReadAt: offset === undefined ? undefined : from + offset };
}

function logged(attempt: Attempt, now: number, action: AuditAction, note = ''): Step {
  const { platform, account, title, id: attemptId } = attempt;
  const url = attempt.post?.url || attempt.editorUrl;
  const row = { at: now, action, platform, account, title, url, code: codeOf(attempt.state), note, attemptId };
  return { attempt, effects: [{ type: 'audit', row }] };
}

function moved(attempt: Attempt, now: number, state: AttemptState, note = '', action: AuditAction = state): Step {
  const changedAt = state === attempt.state ? attempt.changedAt : now;
  return logged(withNextRead({ ...attempt, state, changedAt }, now), now, action, note);
}

function readAtOnce(step: Step, now: number): Step {
  return { ...step, attempt: { ...step.attempt, nextReadAt: now } };
}

function afterFound(attempt: Attempt, post: Post, now: number): Step {
  if (post.state === 'gone') return { attempt, effects: [] };
  const found = { ...attempt, vouched: undefined, post: { id: post.id, url: post.url, reason: post.reason } };
  const state = STATE_OF_POST[post.state];
  if (state === attempt.state && attempt.post) return logged(withNextRead(found, now), now, 'read', state);
  const step = moved(found, now, state, post.reason ?? (post.listedAt ? 'own-list' : 'own-page'));
  return { ...step, effects: [...step.effects, { type: 'claim', post }] };
}

/** The reason, if the platform has clearly refused the request. */
function refusalOf({ reply, pageError }: Attempt, finding: Finding, startedAt: number): string | undefined {
  if (!reply || startedAt < reply.at) return undefined;
  if (isRefusingStatus(reply.status)) return pageError?.text ?? `HTTP ${reply.status}`;
  // Words on the page count only after a normal reply, and once all that can be read agrees with them.
  const agrees = finding.kind === 'unreadable' ? NO_BETTER_READ.includes(finding.problem) : finding.kind === 'absent';
  const normalReply = reply.status >= 200 && reply.status < 400;
  return normalReply && pageError?.refusal && agrees ? pageError.text : undefined;
}

function afterRead(before: Attempt, finding: Finding, startedAt: number, now: number): Step {
  const problem = finding.kind === 'unreadable' ? finding.problem : undefined;
  const attempt = { ...before, lastRead: { at: now, problem } };
  if (finding.kind === 'found') return afterFound(attempt, finding.post, now);
  const note = problem ?? 'absent';
  const waited = startedAt - lastSignalAt(attempt);

  // The page should have reported by now; it may be frozen behind a dialog of the browser's.
  if (attempt.state === 'submitting' && waited >= 5 * SECOND) return moved(attempt, now, 'not-sent');
  const refusal = isOpen(attempt.state) && refusalOf(attempt, finding, startedAt);
  if (refusal) return moved(attempt, now, 'failed', refusal);
  if (attempt.state === 'submitted' && waited >= UNCONFIRMED_AFTER_MS) return moved(attempt, now, 'unconfirmed', note);
  // Counting from the start of the read keeps a signal that came during it, and the deadline, from being skipped.
  const next =
    waited < 0 && attempt.reply && attempt.reply.at <= now
      ? { ...attempt, nextReadAt: now }
      : withNextRead(attempt, startedAt);
  return logged(next, now, 'read', note);
}

function afterRetryGate(attempt: Attempt, finding: Finding, startedAt: number, now: number): Step {
  const read = afterRead(attempt, finding, startedAt, now);
  if (read.attempt.state !== 'unconfirmed') return read;
  const obstacle = retryGate(read.attempt, finding, startedAt);
  const gate = obstacle
    ? logged(read.attempt, now, 'retry-refused', obstacle)
    : moved({ ...read.attempt, releasedBy: 'retry-gate' }, now, 'released', 'retry-gate');
  return { attempt: gate.attempt, effects: [...read.effects, ...gate.effects] };
}

export function begin(press: Omit<Attempt, 'state' | 'repeats' | 'changedAt'>): Step {
  const attempt: Attempt = { ...press, state: 'submitting', repeats: 0, changedAt: press.pressedAt };
  const action = press.missedClick ? 'click-missed' : 'pressed';
  return moved(attempt, press.pressedAt, 'submitting', press.isRetry ? 'retry' : '', action);
}

export function advance(attempt: Attempt, event: AttemptEvent, now: number): Step {
  const unchanged: Step = { attempt, effects: [] };
  const { state } = attempt;
  switch (event.type) {
    case 'request': {
      if (attempt.post || attempt.vouched) return logged(attempt, now, 'request', 'after-result');
      const request = { id: event.id, url: event.url, at: now };
      const note = state === 'submitting' ? '' : attempt.request ? 'sent-again' : 'late';
      const sent = {
        ...attempt,
        request,
        draftId: event.draftId ?? attempt.draftId,
        reply: undefined,
        pageError: undefined,
      };
      return moved(sent, now, 'submitted', note, 'request');
    }
    case 'reply': {
      if (!attempt.request || attempt.reply) return unchanged;
      const note = event.status ? `HTTP ${event.status}` : 'connection-lost';
      const step = logged({ ...attempt, reply: { status: event.status, at: now } }, now, 'reply', note);
      return attempt.post ? step : readAtOnce(step, now);
    }
    case 'quiet':
      return state === 'submitting' ? moved(attempt, now, 'not-sent') : unchanged;
    case 'left': {
      if (!isOpen(state) || attempt.landingUrl) return unchanged;
      const left = { ...attempt, landingUrl: event.landingUrl };
      // A page that moves on right after the press may have published in a way that we cannot see.
      const step = state === 'submitting' ? moved(left, now, 'submitted', 'page-left') : { attempt: left, effects: [] };
      return readAtOnce(step, now);
    }
    case 'interrupted': {
      if (!isOpen(state)) return unchanged;
      const cut = { ...attempt, reply: attempt.reply ?? { status: 0, at: now } };
      return readAtOnce(moved(cut, now, state === 'submitting' ? 'submitted' : state, 'restart'), now);
    }
    case 'unwatched':
      return state === 'submitting' ? readAtOnce(moved(attempt, now, 'submitted', event.why), now) : unchanged;
    case 'page-error': {
      if (attempt.pageError?.text === event.text) return unchanged;
      const pageError = { text: event.text, refusal: event.refusal };
      const step = logged({ ...attempt, pageError }, now, 'page-error', event.text);
      return isOpen(state) && attempt.reply ? readAtOnce(step, now) : step;
    }
    case 'repeat':
      return logged({ ...attempt, repeats: attempt.repeats + 1 }, now, 'repeat-stopped');
    case 'read':
      return afterRead(attempt, event.finding, event.startedAt, now);
    case 'retry':
      return afterRetryGate(attempt, event.finding, event.startedAt, now);
    case 'decided':
      if (!isOpen(state)) return unchanged;
      return event.published
        ? moved({ ...attempt, vouched: true }, now, 'confirmed', 'person', 'vouched')
        : moved({ ...attempt, releasedBy: 'person' }, now, 'released', 'person');
    case 'superseded':
      return isOpen(state) || attempt.post
        ? unchanged
        : { attempt: { ...attempt, nextReadAt: undefined }, effects: [] };
    case 'acknowledged':
      return { attempt: { ...attempt, acknowledged: true }, effects: [] };
  }
}
