import { blockingPost, bodyKey, draftKey, isPublished, isSameOwner, type Owner, toPost } from '../core/identity';
import type { AuditAction, Draft, Post, Row } from '../core/model';
import type { Code } from '../core/states';
import { titleProbes } from '../core/title';
import type { Platform } from '../platforms/support/platform';
import { db } from '../runtime/database';
import { isNews, type Reading, reviewSince, troubleAfter } from './moderation/transitions';
import { requireWanted } from './read-guard';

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

/** Records what a read means for the post's life after publishing, in the transaction that stores the post. */
async function noteReading(reading: Reading, now: number): Promise<void> {
  const { before, after, held } = reading;
  if (after.state === 'gone' && before?.state !== 'gone') await auditPost(after, 'post-gone', 0);
  const trouble = troubleAfter(reading, now);
  if (!trouble) return;
  await db.troubles.put(trouble);
  const { kind, step, since, reason } = trouble;
  const isNew = kind !== held?.kind || since !== held.since;
  if (step === 'live-again') await auditPost(after, 'post-live-again', 0);
  else if (isNew && kind !== 'missing') await auditPost(after, `post-${kind}`, kind === 'slow-review' ? 5 : 1, reason);
}

/** Takes what a platform reported into the history. A draft or deleted row only ever marks a known post as gone. */
export function storeRows(platform: Platform, account: string, rows: Row[], from: 'list' | 'page'): Promise<Stored> {
  return db.transaction('rw', [db.posts, db.audit, db.troubles, db.lists, db.platforms], async () => {
    await requireWanted(platform);
    const now = Date.now();
    const origin = {
      platform: platform.id,
      account,
      source: 'platform' as const,
      now,
      titleLimit: platform.titleLimit,
    };
    const keys = rows.map((row): [string, string] => [platform.id, row.id]);
    const [known, troubles, list] = await Promise.all([
      db.posts.bulkGet(keys),
      db.troubles.bulkGet(keys),
      db.lists.get([platform.id, account]),
    ]);
    const stored: Stored = { posts: [], listedBefore: new Set() };
    for (const [index, row] of rows.entries()) {
      const before = known[index];
      if (!before && row.state === 'gone') continue;
      if (before?.listedAt) stored.listedBefore.add(row.id);
      const post = { ...toPost(row, origin, before), listedAt: from === 'list' ? now : before?.listedAt };
      // A post's own page is read only for a press of ours.
      const news = from === 'page' || isNews(post, list?.completeAt !== undefined, now);
      post.reviewSince = reviewSince(before, post, news, now);
      await noteReading({ before, after: post, held: troubles[index], news }, now);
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

/** All that the platform has reported for one account. One bulk read is far quicker than a cursor. */
export async function reportedPosts({ platform, account }: Owner): Promise<Post[]> {
  const posts = await db.posts.where('[platform+at]').between([platform, -Infinity], [platform, Infinity]).toArray();
  return posts.filter((post) => post.source === 'platform' && post.account === account);
}

export function markGone(posts: Post[]): Promise<void> {
  return db.transaction('rw', db.posts, db.audit, db.troubles, async () => {
    for (const { platform, id, listedAt } of posts) {
      const [before, held] = await Promise.all([db.posts.get([platform, id]), db.troubles.get([platform, id])]);
      // Another read has shown it since the caller looked.
      if (!before || before.listedAt !== listedAt) continue;
      const after: Post = { ...before, state: 'gone', reason: undefined, reviewSince: undefined };
      await db.posts.put(after);
      await noteReading({ before, after, held, news: false }, Date.now());
    }
  });
}
