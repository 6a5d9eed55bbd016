import { isPostDate } from './dates';
import { MAX_TITLE_LENGTH } from './limits';
import { type Draft, type Post, type Row, UNKNOWN_ACCOUNT } from './model';
import { mayBeSamePlace } from './place';
import { cutStem, titleKey } from './title';

export interface Owner {
  platform: string;
  account: string;
}

export function isSameOwner(a: Owner, b: Owner): boolean {
  return (
    a.platform === b.platform &&
    (a.account === b.account || a.account === UNKNOWN_ACCOUNT || b.account === UNKNOWN_ACCOUNT)
  );
}

/** A qualifier separates two posts only where both have one. */
export function qualifiersAgree(a: Pick<Row, 'qualifier' | 'place'>, b: { qualifier?: string }): boolean {
  // The list's wording is all there is of a post that was made, or moved, without the guard.
  if (a.place && b.qualifier && !(a.qualifier && mayBeSamePlace(a.place, a.qualifier))) {
    return mayBeSamePlace(a.place, b.qualifier);
  }
  return !a.qualifier || !b.qualifier || titleKey(a.qualifier) === titleKey(b.qualifier);
}

// No title key holds a line break, so these cannot collide with one.
export const bodyKey = (body: string): string => `\nbody ${body}`;
export const draftKey = (draftId: string): string => `\ndraft ${draftId}`;

/** Whether publishing one draft while the other's result is unknown could make the same post twice. */
export function isSameDraft(a: Draft, b: Draft): boolean {
  if (a.editorId === b.editorId || (a.draftId && a.draftId === b.draftId)) return true;
  if (!qualifiersAgree(a, b)) return false;
  const key = titleKey(a.title);
  return (key !== '' && key === titleKey(b.title)) || (a.body !== '' && a.body === b.body);
}

/** Posts in review count as published; rejected, blocked and deleted ones may be written again. */
export function isPublished(post: Pick<Row, 'state'>): boolean {
  return post.state === 'live' || post.state === 'in-review';
}

/** Builds the history entry for a row, keeping what only we know of it. */
export function toPost(
  row: Row,
  origin: Owner & Pick<Post, 'source'> & { now: number; titleLimit?: number },
  known?: Post,
): Post {
  const title = row.title.trim().slice(0, MAX_TITLE_LENGTH);
  const draftId = row.draftId ?? known?.draftId;
  const publishedAt = isPostDate(row.publishedAt) ? row.publishedAt : undefined;
  // The key that a post was typed under holds only until the post is renamed.
  const keys = [titleKey(title), draftId && draftKey(draftId), ...(known?.title === title ? known.keys : [])];
  return {
    ...known,
    ...row,
    ...(publishedAt !== row.publishedAt && { publishedAt }),
    title,
    draftId,
    reason: row.reason,
    qualifier: known?.qualifier ?? row.qualifier,
    platform: origin.platform,
    account: origin.account || (known?.account ?? UNKNOWN_ACCOUNT),
    source: origin.source,
    keys: [...new Set(keys.filter((key): key is string => Boolean(key)))],
    stem: cutStem(title, origin.titleLimit),
    at: publishedAt ?? known?.at ?? origin.now,
    appearedAt: known && (isPublished(known) || !isPublished(row)) ? known.appearedAt : origin.now,
  };
}

/** Ties a post to the press that made it, so that it is also found by what was typed. */
export function claimPost(post: Post, attempt: Draft & { id: string }): Post {
  const { title, body, draftId = '' } = attempt;
  const keys = [...post.keys, titleKey(title), body && bodyKey(body), draftId && draftKey(draftId)];
  return {
    ...post,
    attemptId: attempt.id,
    qualifier: attempt.qualifier ?? post.qualifier,
    keys: [...new Set(keys.filter(Boolean))],
  };
}

/** The duplicate gate: of the posts that share a key with the draft, the newest that forbids it. */
export function blockingPost(draft: Pick<Draft, 'qualifier'> & Owner, candidates: Post[]): Post | undefined {
  return candidates
    .filter((post) => isPublished(post) && isSameOwner(post, draft) && qualifiersAgree(post, draft))
    .sort((a, b) => b.at - a.at)[0];
}
