import { isPublished, isSameDraft, isSameOwner, type Owner } from '../../core/identity';
import type { Attempt, Draft, Post } from '../../core/model';
import { isOpen } from '../../core/states';
import { isSameTitle, titleKey } from '../../core/title';

const MINUTE = 60_000;
const REJECTION_SLACK_MS = 5_000;

/** Duplicate gate, first half: an attempt whose unknown result forbids this draft. */
export function lockingAttempt(draft: Draft & Owner, attempts: Attempt[]): Attempt | undefined {
  return attempts.find(
    (attempt) => isOpen(attempt.state) && isSameOwner(attempt, draft) && isSameDraft(attempt, draft),
  );
}

/** Whether the site may hold the text unpublished, so that a row of an added site's list proves nothing by itself. */
export function mayBeListedAsDraft({ saved, asked, request }: Attempt): boolean {
  return Boolean(saved || asked || request?.further);
}

/** Read-back gate: whether this post is the one that the attempt made. */
export function isPostOf(attempt: Attempt, post: Post, titleLimit?: number, from: 'list' | 'page' = 'list'): boolean {
  if (!isSameOwner(attempt, post) || post.state === 'gone' || attempt.quiet || post.id === attempt.olderPost)
    return false;
  if (attempt.post) return post.id === attempt.post.id;
  if (post.attemptId === attempt.id) return true;
  // Where a draft keeps its id as a post, there can be no older post of that id to mistake it for.
  if (post.id === attempt.draftId) return true;
  const mayBeDraft = mayBeListedAsDraft(attempt);
  if (post.attemptId || (mayBeDraft && from === 'list')) return false;
  // A draft's row was there before the press, and the post may have kept its address.
  if (post.appearedAt < attempt.pressedAt && !(mayBeDraft && post.appearedAt >= attempt.openedAt)) return false;
  if (attempt.draftId && post.draftId === attempt.draftId) return true;

  const untitled = !titleKey(attempt.title) && !titleKey(post.title);
  if (!untitled && !isSameTitle(attempt.title, post.title, titleLimit)) return false;
  // An earlier try's rejection would lift this one's lock, so such a row gets little slack for the platform's clock.
  if (!isPublished(post) && post.at < attempt.pressedAt - REJECTION_SLACK_MS) return false;
  // New to us is not yet new: the list may never have been read, or read long ago.
  if (attempt.baselineAt !== undefined) return post.at >= attempt.baselineAt - 10 * MINUTE;
  if (attempt.draftId && post.draftId) return false;
  return post.publishedAt !== undefined && post.publishedAt >= attempt.pressedAt - MINUTE;
}
