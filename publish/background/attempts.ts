import type { Table } from 'dexie';
import browser from 'webextension-polyfill';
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
import { commitPrivately, privateListOf } from './private-history';
import { changePrivateSession, isPrivateTab, notePrivateTab, privateSession } from './private-session';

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

async function privateAttempt(id: string): Promise<Attempt | undefined> {
  return (await privateSession()).attempts.find((attempt) => attempt.id === id);
}

/** From the database, or from a private window's session. */
export async function attemptById(id: string): Promise<Attempt | undefined> {
  return (await privateAttempt(id)) ?? db.attempts.get(id);
}

/** A publish request can come from a tab whose page has said nothing. */
async function isPressedPrivately({ missedClick }: NewAttempt, tabId: number): Promise<boolean> {
  const tab = missedClick && tabId >= 0 ? await browser.tabs.get(tabId).catch(() => undefined) : undefined;
  if (tab?.incognito) await notePrivateTab(tabId);
  return isPrivateTab(tabId);
}

/** Records a press. One that is there already was stored by a worker that died before it could say so. */
export async function startAttempt(press: NewAttempt, tabId: number): Promise<void> {
  if (await isPressedPrivately(press, tabId)) {
    await changePrivateSession((session) => {
      if (session.attempts.some(({ id }) => id === press.id)) return;
      commitPrivately(session, begin({ ...press, isPrivate: true, baselineAt: privateListOf(session, press)?.readAt }));
    });
    return;
  }
  const started = await inTransaction([db.attempts, db.audit, db.lists], async () => {
    const [recorded, list] = await Promise.all([
      db.attempts.get(press.id),
      db.lists.get([press.platform, press.account]),
    ]);
    return recorded ? undefined : commit(begin({ ...press, baselineAt: list?.readAt }));
  });
  if (started && !started.quiet) afterPress(started, tabId);
}

function stepOf(before: Attempt, event: AttemptEvent): Transition {
  const next = advance(before, event, Date.now());
  if (next.attempt.vouched && !before.vouched) {
    // The person's word must block a second copy as a read would.
    const row = { id: `person:${before.id}`, title: before.title, url: '', state: 'live' as const };
    next.effects.push({ type: 'claim', post: toPost(row, { ...before, source: 'person', now: before.pressedAt }) });
  }
  return next;
}

/** Moves an attempt on, and writes its audit rows in the same transaction. */
export async function dispatch(attemptId: string, event: AttemptEvent): Promise<Attempt | undefined> {
  if (await privateAttempt(attemptId)) {
    return changePrivateSession((session) => {
      const before = session.attempts.find(({ id }) => id === attemptId);
      return before && commitPrivately(session, stepOf(before, event));
    });
  }
  return inTransaction([db.attempts, db.audit, db.posts, db.sketches], async () => {
    const before = await db.attempts.get(attemptId);
    return before && commit(stepOf(before, event));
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
  await settleAmong(waiting.flat(), platform, posts, from);
}

export async function settleAmong(
  waiting: Attempt[],
  platform: Platform,
  posts: Post[],
  from: 'list' | 'page',
): Promise<void> {
  const unclaimed = new Set(posts);
  for (const attempt of new Map(waiting.map((each) => [each.id, each])).values()) {
    const post = [...unclaimed].find((each) => isPostOf(onClock(attempt, Date.now()), each, platform.titleLimit, from));
    if (!post) continue;
    // One id can have been pressed twice, as when it was submitted for review and then published.
    if (post.id !== attempt.draftId) unclaimed.delete(post);
    const dueAt = post.state === 'scheduled' ? post.publishedAt : undefined;
    if (attempt.state === post.state && attempt.post?.dueAt === dueAt) continue;
    await dispatch(attempt.id, { type: 'read', finding: { kind: 'found', post }, startedAt: Date.now() });
  }
}
