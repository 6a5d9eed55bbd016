/* The reads of "Check this site": the account, the list's first page and one known post. Nothing of them is stored. */
import { isPublished } from '../../core/identity';
import { type Post, type ReadProblem, type Row, UNKNOWN_ACCOUNT } from '../../core/model';
import { isSameTitle } from '../../core/title';
import { readAccount } from '../../history/lists/page';
import { problemOf, type Reader, readPlatform } from '../../history/reader';
import { reportedPosts } from '../../history/store';
import type { Platform } from '../../platforms/support/platform';
import { db } from '../../runtime/database';
import { isPrivateTab } from './private-session';

/** One finding. It has room for nothing personal, so it can go into a bug report as it is. */
export interface CheckLine {
  what:
    | `${'title' | 'button'}-${'found' | 'missing'}`
    | `body-${'found' | 'empty'}`
    | 'editor-update'
    | `account-${'found' | 'none' | 'failed'}`
    | `list-${'found' | 'shown' | 'none' | 'failed'}`
    | `post-${'found' | 'none' | 'missing' | 'failed'}`;
  problem?: ReadProblem;
  count?: number;
}

type Owned = Reader & { account: string };

function accountLine({ page }: Platform, account: string): CheckLine {
  if (account !== UNKNOWN_ACCOUNT) return { what: 'account-found' };
  return page.account ? { what: 'account-failed', problem: 'shape' } : { what: 'account-none' };
}

async function latestLivePost(platform: Platform, account: string): Promise<Post | undefined> {
  const posts = await reportedPosts({ platform: platform.id, account });
  return posts.findLast(({ state }) => state === 'live');
}

/** A passive platform is asked for nothing: what counts is how its list page was read when it was last open. */
async function checkShownList(platform: Platform, account: string): Promise<CheckLine[]> {
  const [list, post] = await Promise.all([db.lists.get([platform.id, account]), latestLivePost(platform, account)]);
  if (list?.problem) return [{ what: 'list-failed', problem: list.problem }];
  if (!list?.readAt) return [{ what: 'list-none', problem: 'passive' }];
  return [{ what: 'list-shown' }, { what: post ? 'post-found' : 'post-none' }];
}

async function checkList(platform: Platform, reader: Owned): Promise<{ line: CheckLine; rows?: Row[] }> {
  const { readList } = platform;
  if (!readList) return { line: { what: 'list-none', problem: 'no-list' } };
  try {
    const { rows } = await readPlatform(platform, (http) => readList(http, reader.account, 1), reader);
    return { rows, line: { what: 'list-found', count: rows.filter(isPublished).length } };
  } catch (error) {
    return { line: { what: 'list-failed', problem: problemOf(error) } };
  }
}

/** Looks for a post in the way that a read-back would: by its id where it can, and otherwise in the list. */
async function checkPost(platform: Platform, reader: Owned, rows?: Row[]): Promise<CheckLine[]> {
  const { readPost, titleLimit } = platform;
  const post = (await latestLivePost(platform, reader.account)) ?? rows?.find(({ state }) => state === 'live');
  if (!post) return rows ? [{ what: 'post-none' }] : [];
  const { id, draftId, title } = post;
  if (!readPost || !draftId)
    return rows ? [{ what: rows.some((row) => row.id === id) ? 'post-found' : 'post-missing' }] : [];
  try {
    const row = await readPlatform(platform, (http) => readPost(http, { draftId, title }), reader);
    if (!row) return [{ what: 'post-missing' }];
    const isSame = row.title === title || isSameTitle(title, row.title, titleLimit);
    return [isSame ? { what: 'post-found' } : { what: 'post-failed', problem: 'shape' }];
  } catch (error) {
    const problem = problemOf(error);
    // The platform has the post, and leaves it to the list to say in what state.
    return [problem === 'hidden' ? { what: 'post-found' } : { what: 'post-failed', problem }];
  }
}

/** `shownAccount` is the one that the editor's guard goes by. A read that depends on a failed one is left out. */
export async function checkReads(platform: Platform, tabId: number, shownAccount: string): Promise<CheckLine[]> {
  const reader = { tabId, isPrivate: await isPrivateTab(tabId) };
  if (platform.passive) return [accountLine(platform, shownAccount), ...(await checkShownList(platform, shownAccount))];
  let account = shownAccount;
  try {
    if (platform.readAccount) account = await readAccount(platform, reader);
  } catch (error) {
    return [{ what: 'account-failed', problem: problemOf(error) }];
  }
  const { line, rows } = await checkList(platform, { ...reader, account });
  return [accountLine(platform, account), line, ...(await checkPost(platform, { ...reader, account }, rows))];
}
