import { isPublished } from '../../core/identity';
import { MAX_LIST_PAGES } from '../../core/limits';
import { type ListStatus, type ListSync, UNKNOWN_ACCOUNT } from '../../core/model';
import type { ListPage, Platform } from '../../platforms/support/platform';
import { ReadError } from '../../platforms/support/replies';
import { announceChange } from '../../runtime/changes';
import { db } from '../../runtime/database';
import { type Job, runOrJoin } from '../../runtime/jobs';
import { sketchNextBodies } from '../bodies/sync';
import { isDueWhole } from '../moderation/depth';
import { watchedPosts } from '../moderation/troubles';
import { guardedPlatform } from '../platforms';
import { forRead, type PlatformInRead, requireWanted, unlessDeleted } from '../read-guard';
import { problemOf, RATE_LIMIT_WAIT_MS, readPlatform } from '../reader';
import { listedPosts, markGone, reportedPosts, type Stored } from '../store';
import { readListPage, readNamedAccount, requireAccount } from './page';

export const PAGE_PACE_MS = 500;
const MAX_RATE_LIMITS = 3;
/** A post that only its own page has shown may take a while to reach the list. */
const LIST_LAG_MS = 3_600_000;

/** A laptop that has just woken is often not yet online. */
const OFFLINE_RETRY_MS = 300_000;

const keyOf = ({ id, generation }: PlatformInRead, account: string): string => `list ${id} ${account} ${generation}`;

async function save(platform: Platform, account: string, changes: Partial<ListStatus>): Promise<void> {
  await unlessDeleted(platform, [db.lists], () => db.lists.upsert([platform.id, account], changes));
  announceChange();
}

function finish(platform: Platform, account: string, sync: ListSync, changes?: Partial<ListStatus>): Promise<void> {
  const clean = { walk: undefined, problem: undefined, retryAt: undefined };
  return save(platform, account, { ...clean, readAt: sync.startedAt, walkedAt: Date.now(), ...changes });
}

/** The known posts that belong on the pages read so far, by their dates, and were not on them. */
async function overduePosts(
  platform: Platform,
  account: string,
  sync: ListSync,
  page: ListPage & Stored,
): Promise<string[]> {
  const oldest = page.posts.findLast(isPublished);
  if (sync.toEnd || page.excerpt || !oldest?.publishedAt) return [];
  const newer = listedPosts({ platform: platform.id, account }, oldest.at);
  return (await newer.and((post) => (post.listedAt ?? 0) < sync.startedAt).toArray()).map(({ id }) => id);
}

/** After a clean read to the end, what the list did not show has been deleted. */
async function forgetDeleted(platform: Platform, account: string, sync: ListSync): Promise<void> {
  const missing = (await reportedPosts({ platform: platform.id, account })).filter(
    (post) => post.state !== 'gone' && (post.listedAt ?? post.appearedAt + LIST_LAG_MS) < sync.startedAt,
  );
  if (missing.length === 0) return;
  // A sign-in that expired halfway can look like the end of the list.
  await requireAccount(platform, account);
  await markGone(missing);
}

/** An empty list proves nothing, but the post's own page can show that the only post was deleted. */
async function checkLastPost(platform: Platform, account: string): Promise<boolean> {
  const { readPost } = platform;
  const posts = await listedPosts({ platform: platform.id, account }).limit(2).toArray();
  const [post] = posts;
  if (!readPost || !post?.draftId || posts.length > 1) return false;
  const isGone = await readPlatform(platform, (http) => readPost(http, post), post).then(
    (row) => !row,
    () => false,
  );
  if (isGone) await markGone(posts);
  return isGone;
}

/** Reads the sync's next page. Resolves to the sync that goes on, if it does. */
async function readNextPage(platform: Platform, account: string, sync: ListSync): Promise<ListSync | undefined> {
  const page: ListPage & Stored = await readListPage(platform, account, sync);
  const lastId = page.rows.at(-1)?.id;
  if ((lastId !== undefined && lastId === sync.lastId) || sync.page > MAX_LIST_PAGES) throw new ReadError('partial');
  const rows = sync.rows + page.rows.length;
  const total = sync.total ?? page.total;

  if (!page.more) {
    if (total !== undefined && rows < total && page.rows.length === 0) throw new ReadError('partial');
    // A deletion during the sync shifts the pages, and so hides a row that is still there.
    const isSteady = (page.total ?? total) === total;
    // A sign-in that expired or changed halfway can look like the end of the list.
    if (sync.page > 1) await requireAccount(platform, account);
    if (!page.excerpt && isSteady && rows >= (total ?? 0)) await forgetDeleted(platform, account, sync);
    // Where the count moved under the sync, the old one stays, so that a deletion is looked for again.
    const count = isSteady ? { total } : {};
    await finish(platform, account, sync, {
      ...count,
      completeAt: Date.now(),
      pages: sync.page,
      isExcerpt: page.excerpt,
    });
    return undefined;
  }

  const sought = new Set([...(sync.wanted ?? []), ...(await overduePosts(platform, account, sync, page))]);
  const wanted = [...sought].filter((id) => !page.rows.some((row) => row.id === id));
  const hasShrunk = (total ?? Infinity) < (sync.last?.total ?? 0);
  const toEnd = sync.toEnd || (!page.excerpt && hasShrunk);
  // The last row decides, because pinned posts at the top are old.
  const oldest = page.posts.findLast(isPublished);
  const isKnown = oldest && page.listedBefore.has(oldest.id) && oldest.appearedAt <= (sync.last?.walkedAt ?? Infinity);
  if (!toEnd && wanted.length === 0 && isKnown) {
    await finish(platform, account, sync, { total });
    return undefined;
  }
  const next = { page: sync.page + 1, cursor: page.cursor, resumeAt: Date.now() + PAGE_PACE_MS, rateLimits: 0 };
  return { ...sync, ...next, rows, total, lastId, toEnd, wanted };
}

async function afterFailure(platform: Platform, account: string, sync: ListSync, error: unknown): Promise<void> {
  const problem = problemOf(error);
  if (problem === 'empty' && (await checkLastPost(platform, account))) return finish(platform, account, sync);
  if (problem === 'rate-limit' && sync.rateLimits + 1 < MAX_RATE_LIMITS) {
    const resumeAt = (await db.platforms.get(platform.id))?.quietUntil ?? Date.now() + RATE_LIMIT_WAIT_MS;
    return save(platform, account, { problem, walk: { ...sync, rateLimits: sync.rateLimits + 1, resumeAt } });
  }
  const halfway = sync.page > 1 && (problem === 'server' || problem === 'network');
  // The pages that were not reached may hold unknown posts, so the next sync must not stop early.
  const unfinished = sync.page > 1 ? { completeAt: undefined } : {};
  await save(platform, account, { ...unfinished, walk: undefined, problem: halfway ? 'partial' : problem });
}

async function run(platform: Platform, account: string, start: ListSync): Promise<void> {
  let sync: ListSync | undefined = start;
  while (sync) {
    const current: ListSync = sync;
    try {
      await save(platform, account, { walk: current });
      await new Promise((resolve) => setTimeout(resolve, current.resumeAt - Date.now()));
      // A sync that is taken up after a pause may find someone else signed in.
      if (current === start && start.page > 1) await requireAccount(platform, account);
      sync = await readNextPage(platform, account, current);
    } catch (error) {
      return afterFailure(platform, account, current, error);
    }
  }
}

/** Under a key of its own, so that it holds up no later read of the list. What is left stays due for the next sync. */
function syncBodies(platform: Platform, account: string): Promise<void> {
  return runOrJoin(`bodies ${keyOf(platform, account)}`, async () => {
    while (await sketchNextBodies(platform, account)) await new Promise((resolve) => setTimeout(resolve, PAGE_PACE_MS));
  }).catch((error: unknown) => save(platform, account, { problem: problemOf(error) }));
}

/** Carries on a stored sync, unless it is already running. */
async function resumeSync(platform: Platform, account: string, sync: ListSync): Promise<void> {
  await runOrJoin(keyOf(platform, account), () => run(platform, account, sync));
  if (platform.readBodies && !(await db.lists.get([platform.id, account]))?.problem)
    await syncBodies(platform, account);
}

/** Brings an account's list up to date: to its end the first time, and afterwards as far as needed. */
async function syncList(platform: Platform, account: string, wanted: string[], isThorough: boolean): Promise<void> {
  const list = await db.lists.get([platform.id, account]);
  const now = Date.now();
  if (list?.walk) {
    if (list.walk.resumeAt > now + PAGE_PACE_MS) return;
    // The sync under way may have left the first page long ago. Its own failure is the one to report.
    const fresh = list.walk.page > 1 && readListPage(platform, account, { page: 1 }).catch(() => undefined);
    await Promise.all([resumeSync(platform, account, list.walk), fresh]);
    return;
  }
  const toEnd = !list?.completeAt || (isThorough && isDueWhole(list, now));
  const last = { walkedAt: list?.walkedAt, total: list?.total };
  const sync = { startedAt: now, resumeAt: now, page: 1, rows: 0, rateLimits: 0, toEnd, wanted, last };
  await resumeSync(platform, account, sync);
}

/** The quick read for an editor: what is new, and on to one post if that is named. */
export async function refreshList(platform: Platform, account: string, untilPost?: string): Promise<void> {
  return syncList(await forRead(platform), account, untilPost ? [untilPost] : [], false);
}

/** Finds out who is signed in. A failure is noted on the list of the account last seen. */
export async function signedInAccount(asked: Platform, tabId?: number): Promise<string> {
  const platform = await forRead(asked);
  try {
    const { account, name } = await readNamedAccount(platform, { tabId });
    await db.transaction('rw', db.platforms, db.lists, async () => {
      await requireWanted(platform);
      const accountNames = { ...(await db.platforms.get(platform.id))?.accountNames, [account]: name ?? '' };
      await db.platforms.upsert(platform.id, { account, ...(name && { accountNames }) });
      if (account !== UNKNOWN_ACCOUNT) await db.lists.delete([platform.id, UNKNOWN_ACCOUNT]);
    });
    return account;
  } catch (error) {
    const account = (await db.platforms.get(platform.id))?.account ?? UNKNOWN_ACCOUNT;
    await save(platform, account, { problem: problemOf(error) });
    throw error;
  }
}

/** Refreshes the list of whoever is signed in, down to every watched post. What goes wrong is recorded on the list. */
export async function refreshPlatform(
  asked: Platform,
  { untilPost, isRetry }: { untilPost?: string; isRetry?: boolean } = {},
): Promise<void> {
  if (!asked.readList) return;
  const platform = await forRead(asked);
  const account = await signedInAccount(platform).catch(async (error: unknown) => {
    // A sync knows how to wait out a rate limit.
    return problemOf(error) === 'rate-limit' ? (await db.platforms.get(platform.id))?.account : undefined;
  });
  if (account !== undefined) {
    const watched = await watchedPosts({ platform: platform.id, account }, Date.now());
    await syncList(platform, account, watched.concat(untilPost ?? []), true);
  }
  const tried = account ?? (await db.platforms.get(platform.id))?.account ?? UNKNOWN_ACCOUNT;
  if (!isRetry && (await db.lists.get([platform.id, tried]))?.problem === 'network') {
    await save(platform, tried, { retryAt: Date.now() + OFFLINE_RETRY_MS });
  }
}

/** The syncs to carry on, and the refreshes to try once more. */
export async function listJobs(): Promise<Job[]> {
  const jobs: Job[] = [];
  const [lists, records] = await db.transaction('r', db.lists, db.platforms, () =>
    Promise.all([db.lists.toArray(), db.platforms.toArray()]),
  );
  for (const { platform: id, account, walk: sync, retryAt } of lists) {
    const guarded = (sync || retryAt !== undefined) && (await guardedPlatform(id));
    if (!guarded) continue;
    const platform = { ...guarded, generation: records.find((record) => record.id === id)?.generation };
    if (sync)
      jobs.push({ key: keyOf(platform, account), dueAt: sync.resumeAt, run: () => run(platform, account, sync) });
    const retry = async (): Promise<void> => {
      await db.lists.update([id, account], { retryAt: undefined });
      await refreshPlatform(platform, { isRetry: true });
    };
    if (retryAt !== undefined) jobs.push({ key: `refresh ${id}`, dueAt: retryAt, run: retry });
  }
  return jobs;
}
