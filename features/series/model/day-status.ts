import { isPublished } from '../../../core/identity';
import type { Attempt, Post } from '../../../core/model';
import { isOpen } from '../../../core/states';
import type { Day } from './calendar';
import type { Entry, Facts, Series } from './model';
import { isTitleOf } from './titles';

export type DayState = 'confirmed' | 'reserve' | 'unconfirmed' | 'missed' | 'to-come';

export interface DayStatus {
  state: DayState;
  post?: Post;
  /** The press whose result is unknown. */
  attempt?: Attempt;
}

export const isFilled = ({ state }: DayStatus): boolean => state === 'confirmed' || state === 'reserve';

/** An entry decides; without one, the title does. */
export function belongsTo(series: Series, title: string, entry: Entry | undefined): boolean {
  return entry ? entry.seriesId === series.id : isTitleOf(series, title);
}

export function entryOf({ entries }: Facts, post: Post): Entry | undefined {
  return entries.find(({ id, role }) =>
    role === 'counted' ? id === post.id || post.otherIds?.includes(id) : id === post.draftId,
  );
}

function pressOf({ presses }: Facts, { attemptId }: Post): Attempt | undefined {
  return attemptId ? presses.find((press) => press.attemptId === attemptId)?.attempt : undefined;
}

export function isPostOfSeries(facts: Facts, post: Post): boolean {
  if (facts.progress.listed.includes(post.id) || pressOf(facts, post)) return true;
  return belongsTo(facts.series, post.title, entryOf(facts, post));
}

/** The platform's date for a post or, until it has given one, when the post was sent. */
function dateOf(facts: Facts, post: Post): number | undefined {
  if (post.source === 'platform' && post.publishedAt) return post.publishedAt;
  const attempt = pressOf(facts, post);
  return attempt && (attempt.request?.at ?? attempt.pressedAt) + facts.progress.skew;
}

/** The account's published posts that are dated within a day's time, of the series or not. */
export function postsOn(facts: Facts, day: Day): Post[] {
  return facts.posts.filter((post) => {
    const at = dateOf(facts, post);
    return at !== undefined && day.opensAt <= at && at < day.deadlineAt && isPublished(post);
  });
}

export function pressesOn({ presses }: Facts, { date }: Day): Facts['presses'] {
  return presses.filter((press) => press.date === date);
}

export function statusOn(facts: Facts, day: Day, now: number): DayStatus {
  const posts = postsOn(facts, day).filter((post) => isPostOfSeries(facts, post));
  const live = posts.filter(({ state }) => state === 'live');
  const own = live.find((post) => entryOf(facts, post)?.role !== 'reserve');
  if (live.length > 0) return own ? { state: 'confirmed', post: own } : { state: 'reserve', post: live[0] };
  const attempt = pressesOn(facts, day).find((press) => isOpen(press.attempt.state))?.attempt;
  if (attempt || posts.length > 0) return { state: 'unconfirmed', post: posts[0], attempt };
  return { state: now < day.deadlineAt ? 'to-come' : 'missed' };
}
