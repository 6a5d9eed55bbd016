/* One post is one record, whether it came from a press, a list, an import, a backup or the user's word. */
import { isPublished, isSameOwner, qualifiersAgree, sharesDraft, sharesTitle, titleKeyOf } from './identity';
import { type Post, UNKNOWN_ACCOUNT } from './model';

const MINUTE = 60_000;
const DAY = 86_400_000;

const joined = (...lists: (string | undefined | string[])[]): string[] | undefined => {
  const all = [...new Set(lists.flat())].filter((each) => each !== undefined);
  return all.length > 0 ? all : undefined;
};

/** On an added site a post is named by its address, and its list may link to it by another than the press led to. */
function isLanding({ source, id, url, listedAt }: Post): boolean {
  return source === 'platform' && id === url && listedAt === undefined;
}

const STRENGTH = { platform: 0, landing: 1, person: 2, import: 3 };
const strengthOf = (post: Post): number => STRENGTH[isLanding(post) ? 'landing' : post.source];

/** Whether a record that rests on a landing page, on the user's word or on an import is about this post. */
export function standsFor(word: Post, post: Post): boolean {
  if (strengthOf(word) === STRENGTH.platform || word.id === post.id) return false;
  if (!isSameOwner(word, post) || !qualifiersAgree(post, word)) return false;
  if (isLanding(word)) {
    const isOtherPress = word.attemptId && post.attemptId && word.attemptId !== post.attemptId;
    const isAsNew = post.appearedAt > word.appearedAt - MINUTE && (post.publishedAt ?? Infinity) > word.at - DAY;
    return post.listedAt !== undefined && !isOtherPress && isAsNew && sharesTitle(word, post);
  }
  // A press made a post of its own, which no older one of its title can be.
  if (word.attemptId) {
    const isNewer = post.appearedAt >= word.at && (post.publishedAt ?? Infinity) > word.at - DAY;
    return (
      post.source === 'platform' && (sharesDraft(word, post) || (!post.attemptId && isNewer && sharesTitle(word, post)))
    );
  }
  // What the user added after a post was gone is another one.
  return sharesTitle(word, post) && (isPublished(post) || word.appearedAt <= (post.listedAt ?? post.appearedAt));
}

/** The post with all that the other record knows. Where they differ, the post is right. */
export function mergedInto(post: Post, other: Post): Post {
  const attemptId = post.attemptId ?? other.attemptId;
  const attempts = joined(other.earlierAttempts, post.earlierAttempts, other.attemptId);
  const isForAll = other.source !== 'platform' && !other.attemptId && other.account === UNKNOWN_ACCOUNT;
  return {
    ...post,
    attemptId,
    url: post.url || other.url,
    at: post.publishedAt ?? other.publishedAt ?? Math.min(post.at, other.at),
    keys: [...new Set([...post.keys, ...other.keys])],
    qualifier: post.qualifier ?? other.qualifier,
    earlierAttempts: joined(attempts?.filter((id) => id !== attemptId)),
    otherIds: joined(post.otherIds, other.otherIds, other.id === post.id ? [] : other.id),
    otherTitles: joined(post.otherTitles, other.otherTitles, other.title === post.title ? [] : other.title),
    forEveryAccount:
      post.forEveryAccount || other.forEveryAccount || (isForAll && post.account !== UNKNOWN_ACCOUNT) || undefined,
    isIntended: post.isIntended ?? other.isIntended,
  };
}

/** A cut title is sought among those that begin alike. */
const STEM_START = 8;

export interface Merged {
  posts: Post[];
  /** Each record that is no more, with the post that took it in. */
  absorbed: [Post, Post][];
}

/** Makes one of the records that are about one post. Of two with one id, the first is right. */
export function mergedRecords(records: Post[]): Merged {
  const byId = new Map<string, Post>();
  for (const record of records) {
    const key = `${record.platform} ${record.id}`;
    const twin = byId.get(key);
    byId.set(key, twin ? mergedInto(twin, record) : record);
  }
  const found = new Map<string, { post: Post }[]>();
  const kept: { post: Post }[] = [];
  const absorbed: [Post, { post: Post }][] = [];
  const inOrder = [...byId.values()].sort(
    (a, b) =>
      strengthOf(a) - strengthOf(b) ||
      Number(isPublished(b)) - Number(isPublished(a)) ||
      Number(Boolean(b.attemptId)) - Number(Boolean(a.attemptId)) ||
      b.at - a.at,
  );
  for (const record of inOrder) {
    const start = `\nstem ${titleKeyOf(record).slice(0, STEM_START)}`;
    const under = (keys: string[]): string[] => keys.map((key) => `${record.platform} ${key}`);
    const near =
      strengthOf(record) === STRENGTH.platform
        ? []
        : under([...record.keys, start]).flatMap((key) => found.get(key) ?? []);
    const holder = near.find(({ post }) => standsFor(record, post));
    if (holder) {
      holder.post = mergedInto(holder.post, record);
      absorbed.push([record, holder]);
      continue;
    }
    const own = { post: record };
    kept.push(own);
    for (const key of under(record.stem ? [...record.keys, start] : record.keys))
      if (!found.get(key)?.push(own)) found.set(key, [own]);
  }
  return { posts: kept.map(({ post }) => post), absorbed: absorbed.map(([record, { post }]) => [record, post]) };
}
