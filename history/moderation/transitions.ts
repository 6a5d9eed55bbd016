import { isPublished } from '../../core/identity';
import type { Post } from '../../core/model';
import { isActive, type Trouble } from './model';

const DAY = 86_400_000;
const SLOW_REVIEW_MS = DAY;
/** Until a list has been read to its end, what is older than this is the account's past and not news. */
const BACKLOG_MS = 7 * DAY;

/** Whether a post that we see for the first time was published lately. */
export function isNews({ publishedAt = -Infinity }: Post, wasListWhole: boolean, now: number): boolean {
  return wasListWhole || publishedAt > now - BACKLOG_MS;
}

/** When the wait for review began. A post that is scheduled waits from its date; the backlog is not timed. */
export function reviewSince(before: Post | undefined, after: Post, news: boolean, now: number): number | undefined {
  if (after.state !== 'in-review') return undefined;
  const since = before?.state === 'in-review' ? before.reviewSince : before || news ? now : undefined;
  return since === undefined ? undefined : Math.max(since, after.publishedAt ?? 0);
}

function kindOf({ state, reviewSince: since = Infinity }: Post, now: number): Trouble['kind'] | undefined {
  if (state === 'live') return undefined;
  if (state === 'in-review') return now - since >= SLOW_REVIEW_MS ? 'slow-review' : undefined;
  return state === 'gone' ? 'missing' : state;
}

export interface Reading {
  before?: Post;
  after: Post;
  /** The post's trouble so far. */
  held?: Trouble;
  /** For a post with no `before`: see `isNews`. */
  news: boolean;
}

function isNewTrouble(kind: Trouble['kind'], { before, after, held, news }: Reading): boolean {
  if (kind === 'slow-review') return held?.kind !== kind || held.since !== after.reviewSince;
  if (!before) return news;
  // Turned down again in other words, with no read in between that saw it in review.
  if (before.state === after.state) return held?.step === 'fixed' && before.reason !== after.reason;
  return kind !== 'missing' || isPublished(before) || (held !== undefined && isActive(held));
}

/** What a clean read of a post does to its trouble. Nothing, if it changes nothing. */
export function troubleAfter(reading: Reading, now: number): Trouble | undefined {
  const { after, held } = reading;
  const { platform, id, account, title, url, attemptId, state, reason } = after;
  const seen = { platform, id, account, title, url, attemptId, state };
  const kind = kindOf(after, now);
  if (kind && isNewTrouble(kind, reading)) {
    const since = kind === 'slow-review' ? (after.reviewSince ?? now) : now;
    return { ...seen, kind, reason, since, step: 'open', untold: 1 };
  }
  if (!held || !isActive(held)) return undefined;
  // Nobody needs to hear of the end of a trouble that they never heard of.
  if (state === 'live') return { ...held, ...seen, step: 'live-again', untold: held.untold ? undefined : 1 };
  const update = { ...held, ...seen, reason: reason ?? held.reason };
  return held.state === state && held.title === title && held.reason === update.reason ? undefined : update;
}
