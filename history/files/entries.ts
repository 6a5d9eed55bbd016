import { startOfDay } from 'date-fns/startOfDay';
import type { Post, PostState } from '../../core/model';
import { titleKey } from '../../core/title';

/** What searching and counting need of a post: small enough to hold the whole history in memory. */
export type Entry = Pick<Post, 'platform' | 'id' | 'account' | 'state' | 'source' | 'at'> & { key: string };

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

export function toEntry({ platform, id, account, state, source, at, keys: [key = ''] }: Post): Entry {
  // An untitled post has only the keys of its draft and its body.
  return { platform, id, account, state, source, at, key: key.startsWith('\n') ? '' : key };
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
export function ownersIn(entries: Entry[]): Map<string, Set<string>> {
  const owners = new Map<string, Set<string>>();
  for (const { platform, account } of entries) {
    if (!owners.get(platform)?.add(account)) owners.set(platform, new Set([account]));
  }
  return owners;
}

const BEST_FIRST: PostState[] = ['live', 'in-review', 'rejected', 'blocked', 'gone'];

/** One piece of writing a title key, newest first, with its best post on each platform. */
export function piecesIn(entries: Entry[]): Entry[][] {
  const pieces = new Map<string, Entry[]>();
  for (const entry of entries) {
    if (!entry.key) continue;
    const piece = pieces.get(entry.key);
    const rival = piece?.find(({ platform }) => platform === entry.platform);
    if (!piece) pieces.set(entry.key, [entry]);
    else if (!rival) piece.push(entry);
    else if (BEST_FIRST.indexOf(entry.state) < BEST_FIRST.indexOf(rival.state)) piece[piece.indexOf(rival)] = entry;
  }
  return [...pieces.values()];
}

/** Only a read of the platform counts: not an import, and not a person's word. */
export function confirmedByDay(entries: Entry[], days: Date[]): number[] {
  const counts = new Map(days.map((day) => [day.getTime(), 0]));
  const since = days[0]?.getTime() ?? Infinity;
  for (const { at, state, source } of entries) {
    if (at < since || state !== 'live' || source !== 'platform') continue;
    const day = startOfDay(at).getTime();
    const count = counts.get(day);
    if (count !== undefined) counts.set(day, count + 1);
  }
  return [...counts.values()];
}
