import type { Table } from 'dexie';
import type { Attempt, Post } from '../../core/model';
import { OPEN_STATES } from '../../core/states';
import { claimPost, isSameDraft, isSameOwner, toPost } from '../../history/identity';
import type { Platform } from '../../platforms/support/platform';
import { announceChange } from '../../runtime/changes';
import { db } from '../../runtime/database';
import { type AttemptEvent, advance, begin, type Step } from '../model/attempt';
import { isPostOf } from '../model/gates';
import { afterPress } from './hooks';

const DAY = 86_400_000;

function inTransaction<Result>(tables: Table[], work: () => Promise<Result>): Promise<Result> {
  return db.transaction('rw', tables, work).finally(announceChange);
}

async function commit({ attempt, effects }: Step): Promise<Attempt> {
  await db.attempts.put(attempt);
  for (const effect of effects) {
    if (effect.type === 'audit') await db.audit.add(effect.row);
    else await db.posts.put(claimPost(effect.post, attempt));
  }
  return attempt;
}

export function openAttempts(): Promise<Attempt[]> {
  return db.attempts.where('state').anyOf(OPEN_STATES).toArray();
}

/** Records a press. The same press may be reported twice, by the page and by its receipt. */
export async function startAttempt(press: Parameters<typeof begin>[0], tabId: number): Promise<Attempt> {
  let isNew = false;
  const started = await inTransaction([db.attempts, db.audit, db.posts, db.lists], async () => {
    const recorded = await db.attempts.get(press.id);
    if (recorded) return recorded;
    const [recent, released, list] = await Promise.all([
      db.attempts.where('nextReadAt').above(0).toArray(),
      db.attempts.where('state').equals('released').toArray(),
      db.lists.get([press.platform, press.account]),
    ]);
    const isEarlier = (other: Attempt): boolean => isSameOwner(other, press) && isSameDraft(other, press);
    for (const earlier of recent.filter(isEarlier)) await commit(advance(earlier, { type: 'superseded' }, Date.now()));
    const isRetry = released.some(
      (other) => other.releasedBy === 'retry-gate' && other.changedAt > press.pressedAt - DAY && isEarlier(other),
    );
    isNew = true;
    return commit(begin({ ...press, isRetry, baselineAt: list?.readAt }));
  });
  if (isNew) afterPress(started, tabId);
  return started;
}

/** Moves an attempt on, and writes its audit rows in the same transaction. */
export function dispatch(attemptId: string, event: AttemptEvent): Promise<Attempt | undefined> {
  return inTransaction([db.attempts, db.audit, db.posts], async () => {
    const before = await db.attempts.get(attemptId);
    if (!before) return undefined;
    const now = Date.now();
    const step = advance(before, event, now);
    if (step.attempt.vouched && !before.vouched) {
      // The person's word must block a second copy as a read would.
      const row = { id: `person:${before.id}`, title: before.title, url: '', state: 'live' as const };
      step.effects.push({ type: 'claim', post: toPost(row, { ...before, source: 'person', now }) });
    }
    return commit(step);
  });
}

/** Whatever reads posts, for any reason, settles the attempts that were waiting for them. */
export async function settleAttempts(platform: Platform, posts: Post[]): Promise<void> {
  const waiting = await Promise.all([
    db.attempts
      .where('state')
      .anyOf([...OPEN_STATES, 'in-review'])
      .toArray(),
    db.attempts.where('nextReadAt').above(0).toArray(),
  ]);
  const unclaimed = new Set(posts);
  for (const attempt of new Map(waiting.flat().map((each) => [each.id, each])).values()) {
    const post = [...unclaimed].find((each) => isPostOf(attempt, each, platform.titleLimit));
    if (!post) continue;
    unclaimed.delete(post);
    if (attempt.state === 'in-review' && post.state === 'in-review') continue;
    await dispatch(attempt.id, { type: 'read', finding: { kind: 'found', post }, startedAt: Date.now() });
  }
}
