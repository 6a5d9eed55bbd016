/* The history of a private session: its attempts, the posts that its reads have shown, and what they say of a draft. */
import { blockingPost, bodyKey, claimPost, draftKey, isSameOwner, type Owner, toPost } from '../../core/identity';
import type { Attempt, Draft, ListStatus, Post, RowWithBody } from '../../core/model';
import { copyShare } from '../../core/sketch';
import { isSameTitle, titleKey } from '../../core/title';
import { platformById } from '../../platforms/support/lookup';
import type { Platform } from '../../platforms/support/platform';
import { db } from '../../runtime/database';
import type { Transition } from '../model/attempt';
import type { Checks } from '../model/events';
import { changePrivateSession, type PrivateSession, privateSession } from './private-session';

/** Session storage holds 10 MB, and the guard's own state must always fit. The oldest go first. */
const MAX_POSTS = 2_000;
const MAX_ATTEMPTS = 200;

const isList = (list: ListStatus, { platform, account }: Owner): boolean =>
  list.platform === platform && list.account === account;

const postAt = ({ posts }: PrivateSession, platform: string, id: string): Post | undefined =>
  posts.find((post) => post.platform === platform && post.id === id);

function putPost(session: PrivateSession, post: Post): void {
  const known = postAt(session, post.platform, post.id);
  session.posts = [...session.posts.filter((each) => each !== known), post].slice(-MAX_POSTS);
}

/** Stores a step of an attempt. Its audit rows are dropped. */
export function commitPrivately(session: PrivateSession, { attempt, effects }: Transition): Attempt {
  session.attempts = [...session.attempts.filter(({ id }) => id !== attempt.id), attempt].slice(-MAX_ATTEMPTS);
  for (const effect of effects) {
    if (effect.type !== 'claim') continue;
    const post = postAt(session, effect.post.platform, effect.post.id) ?? effect.post;
    if (post.attemptId !== attempt.id) putPost(session, claimPost(post, attempt));
  }
  return attempt;
}

export const privateListOf = ({ lists }: PrivateSession, owner: Owner): ListStatus | undefined =>
  lists.find((list) => isList(list, owner));

export async function notePrivateList({ platform, account }: Owner, changes: Partial<ListStatus>): Promise<void> {
  await changePrivateSession((session) => {
    const known = privateListOf(session, { platform, account });
    session.lists = [...session.lists.filter((list) => list !== known), { ...known, ...changes, platform, account }];
  });
}

export async function letTitleRepeatPrivately(platform: string, title: string): Promise<void> {
  await changePrivateSession(({ repeatingTitles }) => repeatingTitles.push({ platform, key: titleKey(title) }));
}

export async function keepPrivateRows(
  { id: platform, titleLimit }: Platform,
  account: string,
  rows: RowWithBody[],
  from: 'list' | 'page',
): Promise<Post[]> {
  // What the history knows of a post keeps an old one from passing for the one just pressed.
  const inHistory = await db.posts.bulkGet(rows.map(({ id }) => [platform, id]));
  const now = Date.now();
  const origin = { platform, account, source: 'platform' as const, now, titleLimit };
  const posts = await changePrivateSession((session) =>
    rows.flatMap(({ html: _, ...row }, index) => {
      const known = postAt(session, platform, row.id) ?? inHistory[index];
      if (!known && row.state === 'gone') return [];
      const post = { ...toPost(row, origin, known), listedAt: from === 'list' ? now : known?.listedAt };
      putPost(session, post);
      return post;
    }),
  );
  return posts ?? [];
}

type Found = Omit<Checks, 'failures'>;

/** Adds what the private session knows of a draft to what the history does. */
export async function withPrivateMatches(draft: Draft & Owner, found: Found): Promise<Found> {
  const session = await privateSession();
  const { titleLimit, bodyIsCaption } = platformById(draft.platform) ?? {};
  const title = draft.prefilled ? '' : draft.title;
  const key = titleKey(title);
  const posts = session.posts.filter((post) => isSameOwner(post, draft));
  const newest = (matches: (post: Post) => unknown): Post | undefined => blockingPost(draft, posts.filter(matches));
  const pressOf = (post?: Post): Attempt | undefined => session.attempts.find(({ id }) => id === post?.attemptId);
  const shareOf = (post: Post): number | undefined => {
    if (key && bodyIsCaption) return undefined;
    const sketch = pressOf(post)?.sketch;
    if (draft.body && post.keys.includes(bodyKey(draft.body))) return 1;
    return draft.sketch && sketch ? copyShare(draft.sketch, sketch) : undefined;
  };
  const own = newest(({ keys }) => draft.draftId && keys.includes(draftKey(draft.draftId)));
  const copy = newest(shareOf);
  const titled = key ? newest((post) => post.keys.includes(key) || isSameTitle(title, post.title, titleLimit)) : copy;
  const repeats = session.repeatingTitles.some((each) => each.platform === draft.platform && each.key === key);
  return {
    ...found,
    own: found.own ?? own,
    ownAttempt: found.ownAttempt ?? pressOf(own),
    titled: found.titled ?? titled,
    copied: found.copied ?? (copy && { post: copy, share: shareOf(copy) ?? 1 }),
    titleRepeats: found.titleRepeats || repeats,
    list: privateListOf(session, draft),
  };
}
