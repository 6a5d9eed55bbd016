import { startOfDay } from 'date-fns/startOfDay';
import { isBodyKey, isPieceKey, type Owner, titleKeyOf } from '../../core/identity';
import type { Post, PostState } from '../../core/model';
import { titleKey } from '../../core/title';

/** What searching and counting need of a post: small enough to hold the whole history in memory. */
export type Entry = Pick<Post, 'platform' | 'id' | 'account' | 'state' | 'source' | 'at'> & {
  key: string;
  forEveryAccount?: boolean;
  isUndated?: boolean;
  /** The keys of its body. */
  bodies: string[];
};

/** Presses that left no post are in the history too. */
export const POSTLESS_STATES = ['submitted', 'unconfirmed', 'failed'] as const;
export type HistoryState = PostState | (typeof POSTLESS_STATES)[number];

export interface Filter {
  text?: string;
  platform?: string;
  account?: string;
  state?: string;
  /** Local days as YYYY-MM-DD, both included. */
  from?: string;
  to?: string;
}

/** Its `at` is only when we first saw it: no platform gave a date, and no press of ours made it. */
export function isUndated({ publishedAt, attemptId }: Pick<Post, 'publishedAt' | 'attemptId'>): boolean {
  return publishedAt === undefined && attemptId === undefined;
}

export function toEntry(post: Post): Entry {
  const { platform, id, account, state, source, at, keys, forEveryAccount } = post;
  const bodies = keys.filter((key) => isBodyKey(key) || isPieceKey(key));
  return {
    platform,
    id,
    account,
    state,
    source,
    at,
    key: titleKeyOf(post),
    bodies,
    forEveryAccount,
    isUndated: isUndated(post) || undefined,
  };
}

/** Sorts items into sets that are tied by shared keys, directly or through others. Both keep the items' order. */
export function linked<Item>(items: Item[], keysOf: (item: Item) => string[]): Item[][] {
  const parents = items.map((_, at) => at);
  const rootOf = (from: number): number => {
    let at = from;
    while (parents[at] !== at) {
      const above = parents[parents[at] as number] as number;
      parents[at] = above;
      at = above;
    }
    return at;
  };
  const firsts = new Map<string, number>();
  for (const [at, item] of items.entries()) {
    for (const key of keysOf(item).filter(Boolean)) {
      const first = firsts.get(key);
      if (first === undefined) firsts.set(key, at);
      else parents[rootOf(at)] = rootOf(first);
    }
  }
  const sets = new Map<number, Item[]>();
  for (const [at, item] of items.entries()) if (!sets.get(rootOf(at))?.push(item)) sets.set(rootOf(at), [item]);
  return [...sets.values()];
}

export const newestFirst = (a: { at: number }, b: { at: number }): number => b.at - a.at;

/** Words are folded as titles are, so a search ignores what the duplicate gate ignores. */
export function matcher(
  filter: Filter,
): (entry: Pick<Entry, 'platform' | 'account' | 'at' | 'key'> & { state: string }) => boolean {
  const words = (filter.text ?? '').split(/\s+/).map(titleKey).filter(Boolean);
  const from = filter.from ? Date.parse(`${filter.from}T00:00`) : -Infinity;
  const to = filter.to ? Date.parse(`${filter.to}T23:59:59.999`) : Infinity;
  return ({ platform, account, state, at, key }) =>
    (!filter.platform || platform === filter.platform) &&
    (!filter.account || account === filter.account) &&
    (!filter.state || state === filter.state) &&
    at >= from &&
    at <= to &&
    words.every((word) => key.includes(word));
}

/** The accounts of each platform that has a post. */
export function ownersIn(entries: Owner[]): Map<string, Set<string>> {
  const owners = new Map<string, Set<string>>();
  for (const { platform, account } of entries) {
    if (!owners.get(platform)?.add(account)) owners.set(platform, new Set([account]));
  }
  return owners;
}

const BEST_FIRST: PostState[] = ['live', 'scheduled', 'in-review', 'rejected', 'blocked', 'gone'];

/**
 * The pieces of writing, newest first, each with its best post on each platform. A title or a body joins posts into
 * one piece, but not a title that `repeats`.
 */
export function piecesIn(entries: Entry[], repeats = new Set<string>()): Entry[][] {
  const keysOf = ({ key, bodies }: Entry): string[] => {
    const pieces = bodies.filter(isPieceKey);
    return repeats.has(key) && pieces.length > 0 ? pieces : [key, ...pieces];
  };
  const rank = ({ state }: Entry): number => BEST_FIRST.indexOf(state);
  return linked(
    entries.filter(({ key }) => key),
    keysOf,
  ).map((piece) => {
    if (piece.length === 1) return piece;
    const best = new Map<string, Entry>();
    for (const entry of piece)
      if (rank(entry) < rank(best.get(entry.platform) ?? entry) || !best.has(entry.platform))
        best.set(entry.platform, entry);
    return [...best.values()];
  });
}

/** Only a read of the platform counts: not an import, not a person's word, and not a post of unknown age. */
export function confirmedByDay(entries: Entry[], days: Date[]): number[] {
  const counts = new Map(days.map((day) => [day.getTime(), 0]));
  const since = days[0]?.getTime() ?? Infinity;
  for (const { at, state, source, isUndated: isOfUnknownAge } of entries) {
    if (at < since || isOfUnknownAge || state !== 'live' || source !== 'platform') continue;
    const day = startOfDay(at).getTime();
    const count = counts.get(day);
    if (count !== undefined) counts.set(day, count + 1);
  }
  return [...counts.values()];
}
