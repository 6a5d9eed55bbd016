import type { Table } from 'dexie';
import { claimPost, toPost } from '../../core/identity';
import type { Attempt, Post } from '../../core/model';
import { OPEN_STATES } from '../../core/states';
import { withBody } from '../../history/bodies/store';
import { platformById } from '../../platforms/support/lookup';
import type { Platform } from '../../platforms/support/platform';
import { announceChange } from '../../runtime/changes';
import { db } from '../../runtime/database';
import { type AttemptEvent, advance, begin, type NewAttempt, onClock, type Transition } from '../model/attempt';
import { isPostOf } from '../model/gates';
import { afterPress } from './hooks';

function inTransaction<Result>(tables: Table[], work: () => Promise<Result>): Promise<Result> {
  return db.transaction('rw', tables, work).finally(announceChange);
}

async function claim(found: Post, attempt: Attempt): Promise<void> {
  const stored = (await db.posts.get([found.platform, found.id])) ?? found;
  if (stored.earlierAttempts?.includes(attempt.id)) return;
  const post = claimPost(stored, attempt);
  const isCaption = attempt.title !== '' && platformById(post.platform)?.bodyIsCaption;
  await db.posts.put(attempt.sketch && !isCaption ? await withBody(post, attempt) : post);
}

async function commit({ attempt, effects }: Transition): Promise<Attempt> {
  await db.attempts.put(attempt);
  for (const effect of effects) {
    if (effect.type === 'audit') await db.audit.add(effect.row);
    else await claim(effect.post, attempt);
  }
  return attempt;
}

/** Records a press. One that is there already was stored by a worker that died before it could say so. */
export async function startAttempt(press: NewAttempt, tabId: number): Promise<void> {
  const started = await inTransaction([db.attempts, db.audit, db.lists], async () => {
    const [recorded, list] = await Promise.all([
      db.attempts.get(press.id),
      db.lists.get([press.platform, press.account]),
    ]);
    return recorded ? undefined : commit(begin({ ...press, baselineAt: list?.readAt }));
  });
  if (started && !started.quiet) afterPress(started, tabId);
}

/** Moves an attempt on, and writes its audit rows in the same transaction. */
export function dispatch(attemptId: string, event: AttemptEvent): Promise<Attempt | undefined> {
  return inTransaction([db.attempts, db.audit, db.posts, db.sketches], async () => {
    const before = await db.attempts.get(attemptId);
    if (!before) return undefined;
    const now = Date.now();
    const next = advance(before, event, now);
    if (next.attempt.vouched && !before.vouched) {
      // The person's word must block a second copy as a read would.
      const row = { id: `person:${before.id}`, title: before.title, url: '', state: 'live' as const };
      next.effects.push({ type: 'claim', post: toPost(row, { ...before, source: 'person', now: before.pressedAt }) });
    }
    return commit(next);
  });
}

/** Whatever reads posts, for any reason, settles the attempts that were waiting for them. */
export async function settleAttempts(platform: Platform, posts: Post[], from: 'list' | 'page'): Promise<void> {
  const waiting = await Promise.all([
    db.attempts
      .where('state')
      .anyOf([...OPEN_STATES, 'in-review', 'scheduled'])
      .toArray(),
    db.attempts.where('nextReadAt').above(0).toArray(),
    // A post that the user vouched for has taken their record in.
    db.attempts
      .bulkGet(posts.flatMap(({ attemptId, otherIds }) => (attemptId && otherIds ? attemptId : [])))
      .then((attempts) => attempts.flatMap((attempt) => (attempt?.vouched ? attempt : []))),
  ]);
  const unclaimed = new Set(posts);
  for (const attempt of new Map(waiting.flat().map((each) => [each.id, each])).values()) {
    const post = [...unclaimed].find((each) => isPostOf(onClock(attempt, Date.now()), each, platform.titleLimit, from));
    if (!post) continue;
    // One id can have been pressed twice, as when it was submitted for review and then published.
    if (post.id !== attempt.draftId) unclaimed.delete(post);
    const dueAt = post.state === 'scheduled' ? post.publishedAt : undefined;
    if (attempt.state === post.state && attempt.post?.dueAt === dueAt) continue;
    await dispatch(attempt.id, { type: 'read', finding: { kind: 'found', post }, startedAt: Date.now() });
  }
}
