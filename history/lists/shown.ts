/* What a passive platform's list page proves about the posts that it does not show. */
import type { Post, Row } from '../../core/model';

/** Pinned posts stand at the top, whatever their dates. */
const MAX_PINNED = 3;

export interface ShownPage {
  html: string;
  url: string;
  openedAt: number;
  /** It has stopped changing, and no search narrows it. */
  isSettled: boolean;
}

/** A page that shows the posts of every state, from the newest on. */
export interface ShownList {
  rows: Row[];
  /** The platform's own count of the whole list. */
  total?: number;
  openedAt: number;
  firstReadAt: number;
}

/** The date down to which the rows leave nothing out. Rows in any other order than by date prove nothing. */
function reachOf(rows: Row[]): number {
  const unpinned = rows.length > MAX_PINNED ? rows.slice(MAX_PINNED) : rows;
  const dates = unpinned.filter(({ state }) => state === 'live').map(({ publishedAt = Number.NaN }) => publishedAt);
  const isNewestFirst = dates.every((date, index) => date <= (dates[index - 1] ?? Infinity));
  return (isNewestFirst && dates.at(-1)) || Infinity;
}

/** Of an account's known posts, those that the page would have to show, and does not. */
export function deletedPosts(known: Post[], { rows, total, openedAt, firstReadAt }: ShownList): Post[] {
  if (rows.length === 0) return [];
  const ids = new Set(rows.map(({ id }) => id));
  const reach = reachOf(rows);
  // A scheduled post's date does not say where it stands in the list.
  const isInReach = ({ state, publishedAt = -Infinity }: Post): boolean =>
    rows.length === total || (state !== 'scheduled' && publishedAt > reach);
  // A tab that was left open knows nothing of what came out since.
  const isOldEnough = ({ appearedAt, listedAt = 0 }: Post): boolean => appearedAt < openedAt || listedAt >= firstReadAt;
  return known.filter((post) => post.state !== 'gone' && !ids.has(post.id) && isInReach(post) && isOldEnough(post));
}
