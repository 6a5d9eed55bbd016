import { isSameOwner } from '../../core/identity';
import type { Attempt, AuditRow, Post } from '../../core/model';
import { titleKey } from '../../core/title';
import { db } from '../../runtime/database';
import { type Entry, type Filter, type HistoryState, matcher, newestFirst, POSTLESS_STATES } from '../files/entries';

/** A post or, without a source, a press that left none. */
export type HistoryItem = Pick<
  Post,
  | 'platform'
  | 'id'
  | 'account'
  | 'title'
  | 'url'
  | 'at'
  | 'publishedAt'
  | 'attemptId'
  | 'reason'
  | 'earlierAttempts'
  | 'otherTitles'
  | 'forEveryAccount'
> & {
  state: HistoryState;
  source?: Post['source'];
};

export interface HistoryPage {
  items: HistoryItem[];
  /** Unknown until the catalog has loaded. */
  total?: number;
}

export function itemOfPress({ platform, id, account, title, state, pressedAt: at }: Attempt): HistoryItem {
  const shown = state === 'submitting' ? 'submitted' : (state as HistoryState);
  return { platform, id, account, title, at, url: '', attemptId: id, state: shown };
}

async function postlessItems(): Promise<(HistoryItem & { key: string })[]> {
  const attempts = await db.attempts
    .where('state')
    .anyOf(POSTLESS_STATES)
    .and(({ quiet }) => !quiet)
    .toArray();
  return attempts.map((attempt) => ({ ...itemOfPress(attempt), key: titleKey(attempt.title) }));
}

export async function postsOf(entries: Pick<Entry, 'platform' | 'id'>[]): Promise<(Post | undefined)[]> {
  return db.posts.bulkGet(entries.map(({ platform, id }) => [platform, id]));
}

/** The newest matches. The unfiltered list needs no catalog, so it shows at once. */
export async function searchHistory(
  filter: Filter,
  limit: number,
  catalog?: Entry[],
): Promise<HistoryPage | undefined> {
  if (!catalog && Object.values(filter).some(Boolean)) return undefined;
  const matches = matcher(filter);
  const found = catalog?.filter(matches);
  const [posts, postless] = await Promise.all([
    found ? postsOf(found.slice(0, limit)) : db.posts.orderBy('at').reverse().limit(limit).toArray(),
    postlessItems(),
  ]);
  const presses = postless.filter(matches);
  const items = [...presses, ...posts.filter((post) => post !== undefined)].sort(newestFirst).slice(0, limit);
  return { items, total: found && found.length + presses.length };
}

/** The audit rows of the presses that made a post, and those about any of its titles that belong to no press. */
export async function timelineOf(item: HistoryItem): Promise<AuditRow[]> {
  const { platform, title, attemptId = [], earlierAttempts = [], otherTitles = [] } = item;
  const titles = [title, ...otherTitles].filter(Boolean).map((each) => [platform, each]);
  const [own, titled] = await Promise.all([
    db.audit.where('attemptId').anyOf(earlierAttempts.concat(attemptId)).toArray(),
    db.audit.where('[platform+title]').anyOf(titles).toArray(),
  ]);
  return [...own, ...titled.filter((row) => !row.attemptId && isSameOwner(row, item))].sort((a, b) => a.at - b.at);
}
