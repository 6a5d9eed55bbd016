import { isPublished } from '../../core/identity';
import type { Post } from '../../core/model';
import { isActive, type Trouble } from './model';

const MINUTE = 60_000;
const DAY = 86_400_000;
const SLOW_REVIEW_MS = DAY;
/** Until a list has been read to its end, what is older than this is the account's past and not news. */
const BACKLOG_MS = 7 * DAY;

/** A scheduled post is read this long after its time. By the fourth read it has missed it. */
const SCHEDULE_READS = [MINUTE / 4, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 30 * MINUTE, 60 * MINUTE, 180 * MINUTE];
const MISSED_AFTER_MS = 10 * MINUTE;

/** A read can itself be the visit that makes a blog publish, so one late read proves nothing before a second. */
const missedAt = ({ publishedAt = Infinity, overdueSince = Infinity }: Post): number =>
  Math.max(publishedAt + MISSED_AFTER_MS, overdueSince + MINUTE);

export function nextCheckAt(post: Post, now: number): number | undefined {
  const { state, publishedAt = Infinity } = post;
  const next = Math.min(
    ...[...SCHEDULE_READS.map((delay) => publishedAt + delay), missedAt(post)].filter((at) => at > now),
  );
  return state === 'scheduled' && next < Infinity ? next : undefined;
}

/** What a read that has just shown a post means for its schedule. */
export function scheduleOf(post: Post, now: number): Pick<Post, 'checkAt' | 'overdueSince'> {
  const isLate = post.state === 'scheduled' && (post.publishedAt ?? Infinity) <= now;
  const overdueSince = isLate ? (post.overdueSince ?? now) : undefined;
  return { overdueSince, checkAt: nextCheckAt({ ...post, overdueSince }, now) };
}

const subjectOf = ({ platform, id, account, title, url, attemptId, state }: Post) => ({
  platform,
  id,
  account,
  title,
  url,
  attemptId,
  state,
});

/** A scheduled post that could not be read must not pass in silence for one that went out. */
export function troubleIfUnchecked(post: Post, held: Trouble | undefined, now: number): Trouble | undefined {
  const since = post.publishedAt ?? Infinity;
  if (now < since + MISSED_AFTER_MS || held?.since === since) return undefined;
  return { ...subjectOf(post), kind: 'unchecked-schedule', since, step: 'open', untold: 1 };
}

/** Whether a post that we see for the first time was published lately. */
export function isNews({ publishedAt = -Infinity }: Post, wasListWhole: boolean, now: number): boolean {
  return wasListWhole || publishedAt > now - BACKLOG_MS;
}

/** When the wait for review began. The backlog is not timed. */
export function reviewSince(before: Post | undefined, after: Post, news: boolean, now: number): number | undefined {
  if (after.state !== 'in-review') return undefined;
  const since = before?.state === 'in-review' ? before.reviewSince : before || news ? now : undefined;
  return since === undefined ? undefined : Math.max(since, after.publishedAt ?? 0);
}

function kindOf(post: Post, now: number): Trouble['kind'] | undefined {
  const { state, reviewSince: since = Infinity } = post;
  if (state === 'live') return undefined;
  if (state === 'scheduled') return now >= missedAt(post) ? 'missed-schedule' : undefined;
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
  if (kind === 'missed-schedule') return held?.kind !== kind || held.since !== after.publishedAt;
  if (!before) return news;
  // Turned down again in other words, with no read in between that saw it in review.
  if (before.state === after.state) return held?.step === 'fixed' && before.reason !== after.reason;
  return kind !== 'missing' || isPublished(before) || (held !== undefined && isActive(held));
}

/** What a clean read of a post does to its trouble. Nothing, if it changes nothing. */
export function troubleAfter(reading: Reading, now: number): Trouble | undefined {
  const { after, held } = reading;
  const { title, state, reason } = after;
  const seen = subjectOf(after);
  const kind = kindOf(after, now);
  if (kind && isNewTrouble(kind, reading)) {
    const since = (kind === 'missed-schedule' ? after.publishedAt : after.reviewSince) ?? now;
    return { ...seen, kind, reason, since, step: 'open', untold: 1 };
  }
  if (!held || !isActive(held)) return undefined;
  // Nobody needs to hear of the end of a trouble that they never heard of.
  if (state === 'live') return { ...held, ...seen, step: 'live-again', untold: held.untold ? undefined : 1 };
  if (state === 'scheduled' && !after.overdueSince) return { ...held, ...seen, step: 'dismissed', untold: undefined };
  const update = { ...held, ...seen, reason: reason ?? held.reason };
  return held.state === state && held.title === title && held.reason === update.reason ? undefined : update;
}
