/* The duplicates that are already out: an account's posts that share a title or a body. */
import { copyKeysOf, isPublished, isSameOwner, qualifiersAgree, titleKeyOf } from '../../core/identity';
import type { Post } from '../../core/model';
import { titleKey } from '../../core/title';
import { platformById } from '../../platforms/support/lookup';
import { db } from '../../runtime/database';
import { type Entry, linked } from '../files/entries';

/** For this long a copy that was deleted stays in its group, ticked off. */
const TICKED_MS = 7 * 86_400_000;
/** More posts under one key are not needed to know that there is a twin. */
const MAX_TWINS = 100;

export interface Group {
  /** Oldest first. */
  posts: Post[];
  /** The one to keep: links and comments have had the longest to gather there. */
  keep: Post;
  state: 'open' | 'settled' | 'intended';
}

function keysOf(post: Post, titleRepeats: boolean): string[] {
  return copyKeysOf(post, { titleRepeats, bodyIsCaption: platformById(post.platform)?.bodyIsCaption });
}

/** The other published posts of the account that are copies of this one. */
export async function twinsOf(post: Post): Promise<Post[]> {
  const titleRepeats = (await db.repeatingTitles.get([post.platform, titleKeyOf(post)])) !== undefined;
  const found = await Promise.all(
    keysOf(post, titleRepeats).map((key) => db.posts.where('keys').equals(key).limit(MAX_TWINS).toArray()),
  );
  const isTwin = (other: Post): boolean =>
    other.id !== post.id && other.source === 'platform' && isSameOwner(other, post) && qualifiersAgree(other, post);
  return [
    ...new Map(
      found
        .flat()
        .filter(isPublished)
        .filter(isTwin)
        .map((twin) => [twin.id, twin]),
    ).values(),
  ];
}

function toGroup(members: Post[]): Group[] {
  const posts = members.toSorted((a, b) => a.at - b.at || a.id.localeCompare(b.id, 'en', { numeric: true }));
  const published = posts.filter(isPublished);
  const keep = published.find(({ state }) => state === 'live') ?? published[0];
  if (!keep || posts.length < 2) return [];
  const isIntended = published.every((post) => post.isIntended);
  return [{ posts, keep, state: published.length === 1 ? 'settled' : isIntended ? 'intended' : 'open' }];
}

/** Newest first. The catalog tells which posts share anything at all, so only those are read. */
export async function readGroups(catalog: Entry[], now: number): Promise<Group[]> {
  const alike = linked(
    catalog.filter(({ source }) => source === 'platform'),
    ({ platform, key, bodies }) => [key, ...bodies].flatMap((each) => each && `${platform} ${each}`),
  );
  const keys = alike.flatMap((entries) => (entries.length > 1 ? entries : []));
  const [posts, repeating] = await Promise.all([
    db.posts.bulkGet(keys.map(({ platform, id }) => [platform, id])),
    db.repeatingTitles.toArray(),
  ]);
  const repeats = new Set(repeating.map(({ platform, key }) => `${platform} ${key}`));
  const members = posts.flatMap((post) =>
    post && (isPublished(post) || (post.removedAt ?? 0) > now - TICKED_MS) ? post : [],
  );
  const groups = linked(members, (post) => {
    const { platform, account, place, qualifier } = post;
    const scope = [platform, account, titleKey(place ?? qualifier ?? '')].join('\n');
    return keysOf(post, repeats.has(`${platform} ${titleKeyOf(post)}`)).map((key) => `${scope}\n${key}`);
  });
  const latest = ({ posts: own }: Group): number => own.at(-1)?.at ?? 0;
  return groups.flatMap(toGroup).sort((a, b) => latest(b) - latest(a));
}

/** A copy that comes later opens the group again. */
export function markIntended({ posts }: Group, isIntended: boolean): Promise<unknown> {
  const changes = { isIntended: isIntended || undefined };
  return db.posts.bulkUpdate(posts.map(({ platform, id }) => ({ key: [platform, id], changes })));
}
