/* What the history says of a draft. Index lookups only, so the size of the history does not matter. */
import { blockingPost, bodyKey, draftKey, isBodyKey, isSameOwner, type Owner } from '../../core/identity';
import type { Draft, Post } from '../../core/model';
import { titleKey, titleProbes } from '../../core/title';
import { platformById } from '../../platforms/support/lookup';
import { db } from '../../runtime/database';
import { postsLike } from '../bodies/store';

export type Candidate = Pick<Draft, 'title' | 'body' | 'sketch' | 'prefilled' | 'qualifier'> & Owner;

export interface Matches {
  /** The published post with the draft's title. */
  titled?: Post;
  /** Whether that post's text is known, and so known to differ unless it is `copied` too. */
  isTitledTextKnown?: boolean;
  /** The user has said that this title repeats. */
  titleRepeats?: boolean;
  /** The published post with the draft's body, and the share of the text that the two have in common. */
  copied?: { post: Post; share: number };
}

const postsUnder = (key: string): Promise<Post[]> => db.posts.where('keys').equals(key).toArray();

/** The published post that this very draft became. */
export async function postOfDraft(owner: Owner, draftId: string | undefined): Promise<Post | undefined> {
  const posts = draftId ? await postsUnder(draftKey(draftId)) : [];
  return blockingPost(
    owner,
    posts.filter((post) => isSameOwner(post, owner)),
  );
}

/** The posts of a platform, in any state and of any account, that have this title, whole or truly cut. */
export async function postsTitled(platform: string, title: string): Promise<Post[]> {
  const { keys, stems } = titleProbes(title, platformById(platform)?.titleLimit);
  const found = await db.transaction('r', db.posts, () =>
    Promise.all([...keys.map(postsUnder), db.posts.where('stem').anyOf(stems).toArray()]),
  );
  return found.flat().filter((post) => post.platform === platform);
}

export async function postsWithBody(platform: string, body: string, sketch?: string): Promise<Map<Post, number>> {
  const [equal, alike] = await Promise.all([
    body ? postsUnder(bodyKey(body)) : [],
    sketch ? postsLike(sketch, platform) : [],
  ]);
  return new Map([
    ...equal.map((post) => [post, 1] as const),
    ...alike.map(({ post, share }) => [post, share] as const),
  ]);
}

/** With `excusedUntil`, the user has chosen to publish again what was out by then. */
export async function matchesOf(
  draft: Candidate,
  excusedUntil = -Infinity,
  withBody = postsWithBody,
): Promise<Matches> {
  const title = draft.prefilled ? '' : draft.title;
  const isNamed = titleKey(title) !== '';
  const isCaption = isNamed && platformById(draft.platform)?.bodyIsCaption;
  // A platform's clock may be behind, so a press of ours is dated by when we saw its post.
  const counts = ({ at, appearedAt, attemptId }: Post): boolean =>
    Math.max(at, attemptId ? appearedAt : at) > excusedUntil;
  const [namesakes, shares, repeating] = await Promise.all([
    postsTitled(draft.platform, title),
    isCaption ? new Map<Post, number>() : withBody(draft.platform, draft.body, draft.sketch),
    db.repeatingTitles.get([draft.platform, titleKey(title)]),
  ]);
  const post = blockingPost(
    draft,
    [...shares.keys()].filter((each) => counts(each) && isSameOwner(each, draft)),
  );
  const copied = post && { post, share: shares.get(post) ?? 1 };
  // A post without a title goes by its body alone.
  if (!isNamed) return { titled: post, copied };
  const titled = blockingPost(draft, namesakes.filter(counts)) ?? blockingPost(draft, namesakes);
  const held = titled && !isCaption ? await db.sketches.get([titled.platform, titled.id]) : undefined;
  // An equal fingerprint proves a copy, but another one proves no more than an edit, unless the text is short.
  const isShort = !isCaption && draft.body !== '' && !draft.sketch && titled?.keys.some(isBodyKey);
  const titleRepeats = repeating !== undefined || (titled && !counts(titled));
  return { titled, copied, titleRepeats, isTitledTextKnown: Boolean(held || isShort) };
}

/** From now on only the body tells whether a post of this title is a copy. */
export async function letTitleRepeat(platform: string, title: string): Promise<void> {
  const key = titleKey(title);
  if (key) await db.repeatingTitles.put({ platform, key });
}
