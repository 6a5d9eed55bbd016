import { blockingPost } from '../core/gates';
import { bodyKey, draftKey, isPublished, isSameOwner, type Owner, toPost } from '../core/identity';
import type { AuditAction, Draft, Post, Row } from '../core/model';
import type { Code } from '../core/states';
import { titleProbes } from '../core/title';
import type { Platform } from '../platforms/support/platform';
import { db } from './database';

/** The published post that this very draft became. */
export async function postOfDraft(owner: Owner, draftId: string | undefined): Promise<Post | undefined> {
  return draftId ? blockingPost(owner, await db.posts.where('keys').equals(draftKey(draftId)).toArray()) : undefined;
}

/** The published post with the draft's title. Index lookups only, so the size of the history does not matter. */
export async function postWithTitle(draft: Draft & Owner, titleLimit?: number): Promise<Post | undefined> {
  const { keys, stems } = titleProbes(draft.prefilled ? '' : draft.title, titleLimit);
  if (keys.length === 0 && draft.body) keys.push(bodyKey(draft.body));
  const candidates = await db.transaction('r', db.posts, () =>
    Promise.all([
      ...keys.map((key) => db.posts.where('keys').equals(key).toArray()),
      db.posts.where('stem').anyOf(stems).toArray(),
    ]),
  );
  return blockingPost(draft, candidates.flat());
}

export async function auditPost(
  subject: Owner & Pick<Post, 'title' | 'url' | 'attemptId'>,
  action: AuditAction,
  code: Code,
  note = '',
): Promise<void> {
  const { platform, account, title, url, attemptId } = subject;
  await db.audit.add({ at: Date.now(), action, platform, account, title, url, code, note, attemptId });
}

export interface Stored {
  posts: Post[];
  /** The ids that the own list had shown before. */
  listedBefore: Set<string>;
}

/** Takes what a platform reported into the history. A draft or deleted row only ever marks a known post as gone. */
export function storeRows(platform: Platform, account: string, rows: Row[], from: 'list' | 'page'): Promise<Stored> {
  return db.transaction('rw', db.posts, db.audit, async () => {
    const now = Date.now();
    const origin = {
      platform: platform.id,
      account,
      source: 'platform' as const,
      now,
      titleLimit: platform.titleLimit,
    };
    const known = await db.posts.bulkGet(rows.map((row) => [platform.id, row.id]));
    const stored: Stored = { posts: [], listedBefore: new Set() };
    for (const [index, row] of rows.entries()) {
      const before = known[index];
      if (!before && row.state === 'gone') continue;
      if (before?.listedAt) stored.listedBefore.add(row.id);
      const post = { ...toPost(row, origin, before), listedAt: from === 'list' ? now : before?.listedAt };
      if (post.state === 'gone' && before?.state !== 'gone') await auditPost(post, 'post-gone', 0);
      stored.posts.push(post);
    }
    await db.posts.bulkPut(stored.posts);
    return stored;
  });
}

/** An account's published posts that its list has shown, newest first, down to a date. */
export function listedPosts(owner: Owner, newerThan = -Infinity) {
  return db.posts
    .where('[platform+at]')
    .between([owner.platform, newerThan], [owner.platform, Infinity], false)
    .reverse()
    .filter((post) => post.listedAt !== undefined && isPublished(post) && isSameOwner(post, owner));
}

export function markGone(posts: Post[]): Promise<void> {
  return db.transaction('rw', db.posts, db.audit, async () => {
    for (const post of posts) {
      await db.posts.update([post.platform, post.id], { state: 'gone' });
      await auditPost(post, 'post-gone', 0);
    }
  });
}
