import { type Attempt, type Finding, type Post, UNKNOWN_ACCOUNT } from '../../core/model';
import { isPublished } from '../../history/identity';
import { readAccount, readListPage } from '../../history/lists/page';
import { guardedPlatform } from '../../history/platforms';
import { problemOf, readPlatform } from '../../history/reader';
import { postWithTitle, storeRows } from '../../history/store';
import type { Platform } from '../../platforms/support/platform';
import { ReadError } from '../../platforms/support/replies';
import { db } from '../../runtime/database';
import { exclusively, type Job } from '../../runtime/jobs';
import { isPostOf } from '../model/gates';
import { dispatch, settleAttempts } from './attempts';
import { readRoom } from './seats';
import { readSuccessNotice } from './success-notice';

async function readOwnPage(platform: Platform, attempt: Attempt, account: string, tabId?: number): Promise<Post[]> {
  const { readPost } = platform;
  const notice = platform.page.isGeneric ? await readSuccessNotice(tabId, attempt.landingUrl) : [];
  const row = readPost && (await readPlatform(platform, (http) => readPost(http, attempt, notice), { tabId, account }));
  if (!row) return [];
  const { posts } = await storeRows(platform, account, [row], 'page');
  // Settled here, so that a slow list does not hold up the confirmation.
  await settleAttempts(platform, posts);
  return posts;
}

/** Reads the post's own page and the first page of the own list. Absent means that both were read cleanly. */
async function look(platform: Platform, attempt: Attempt): Promise<Finding> {
  if (platform.passive && !platform.readList) throw new ReadError('passive');
  const { tabs } = await readRoom();
  const tabId = Number(Object.entries(tabs).find(([, tab]) => tab.attemptId === attempt.id)?.[0]);
  const account = attempt.account || (await readAccount(platform, { tabId }));
  const reads = await Promise.allSettled([
    readListPage(platform, account, { page: 1 }, tabId).then(({ posts }) => posts),
    readOwnPage(platform, attempt, account, tabId),
  ]);
  const settled = (await db.attempts.get(attempt.id)) ?? attempt;
  const posts = reads.flatMap((read) => (read.status === 'fulfilled' ? read.value : []));
  const post = posts.find((each) => isPostOf(settled, each, platform.titleLimit));
  if (post) return { kind: 'found', post };
  // The own page comes last in the list, but its failure says more than that there is no list.
  for (const read of reads.toReversed()) if (read.status === 'rejected') throw read.reason;
  if (platform.listHidesReview) throw new ReadError('unlisted');
  // Whoever is signed in now need not be who pressed.
  if (attempt.account === UNKNOWN_ACCOUNT && account !== UNKNOWN_ACCOUNT) throw new ReadError('other-account');
  return { kind: 'absent' };
}

/** A post of this title that cannot be tied to the press still forbids sending it again. */
async function lookBeforeRetry(platform: Platform, attempt: Attempt): Promise<Finding> {
  const finding = await look(platform, attempt);
  const twin = finding.kind === 'absent' && (await postWithTitle(attempt, platform.titleLimit));
  if (twin && isPublished(twin) && twin.appearedAt >= attempt.pressedAt) throw new ReadError('hidden');
  return finding;
}

async function read(attempt: Attempt, type: 'read' | 'retry'): Promise<void> {
  const startedAt = Date.now();
  const platform = await guardedPlatform(attempt.platform);
  const reading = platform
    ? (type === 'retry' ? lookBeforeRetry : look)(platform, attempt)
    : Promise.reject(new ReadError('permission'));
  const finding = await reading.catch((error: unknown): Finding => ({ kind: 'unreadable', problem: problemOf(error) }));
  const now = await db.attempts.get(attempt.id);
  // The read has already settled it, by way of the history.
  if (now?.post && now.state !== attempt.state) return;
  await dispatch(attempt.id, { type, finding, startedAt });
}

const keyOf = ({ id }: Attempt): string => `read-back ${id}`;

export function readBack(attempt: Attempt, type: 'read' | 'retry' = 'read'): Promise<void> {
  return exclusively(keyOf(attempt), () => read(attempt, type));
}

export async function readBackJobs(): Promise<Job[]> {
  const watched = await db.attempts.where('nextReadAt').above(0).toArray();
  return watched.map((attempt) => ({
    key: keyOf(attempt),
    dueAt: attempt.nextReadAt ?? Infinity,
    run: () => read(attempt, 'read'),
  }));
}
