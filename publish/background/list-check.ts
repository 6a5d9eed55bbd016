import type { Post, ReadProblem } from '../../core/model';
import { refreshList, signedInAccount } from '../../history/lists/sync';
import { problemOf, readPlatform } from '../../history/reader';
import { markGone } from '../../history/store';
import type { Platform } from '../../platforms/support/platform';
import { announceChange } from '../../runtime/changes';
import { db } from '../../runtime/database';
import { type Seat, withRoom } from './seats';

/** How long a press waits for the list before it goes through as not checked. */
const CHECK_WAIT_MS = 5_000;
/** An editor left open reads the list again after this long, when the user comes back to it. */
const CHECK_AGAIN_MS = 300_000;

async function check(platform: Platform, seat: Seat, pageAccount: string | undefined): Promise<void> {
  let accountProblem: ReadProblem | undefined;
  try {
    await db.platforms.upsert(platform.id, { usedAt: Date.now(), ...(pageAccount && { account: pageAccount }) });
    if (platform.readList) {
      const account = pageAccount ?? (await signedInAccount(platform, seat.tabId));
      await withRoom(() => {
        seat.account = account;
      });
      await refreshList(platform, account);
    }
  } catch (error) {
    accountProblem = problemOf(error);
  }
  await withRoom(() => Object.assign(seat, { accountProblem, checkingUntil: undefined }));
  announceChange();
}

/** Reads the account's own list for an editor that has just opened, or has been open for long. */
export function checkList(platform: Platform, seat: Seat, isNewEditor: boolean, pageAccount?: string): void {
  const now = Date.now();
  if (!isNewEditor && now < (seat.checkedAt ?? 0) + CHECK_AGAIN_MS) return;
  seat.checkedAt = now;
  if (isNewEditor && platform.readList) seat.checkingUntil = now + CHECK_WAIT_MS;
  check(platform, seat, pageAccount).catch(console.error);
}

async function checkAddress(platform: Platform, post: Post): Promise<void> {
  if (await readPlatform(platform, async (http) => platform.isDeleted?.(http, post.url), post)) await markGone([post]);
  announceChange();
}

/** A duplicate that this editor's read did not reach may have been deleted since: read on until it shows. */
export function verifyDuplicate(platform: Platform, seat: Seat, post: Post): void {
  const isFresh = Math.max(post.listedAt ?? 0, post.appearedAt) >= (seat.checkedAt ?? 0);
  const isOwn = post.source === 'platform' && post.account === seat.account;
  if (
    !(platform.readList ?? platform.isDeleted) ||
    isFresh ||
    !isOwn ||
    seat.accountProblem ||
    seat.verifiedPost === post.id
  )
    return;
  seat.verifiedPost = post.id;
  (platform.isDeleted ? checkAddress(platform, post) : refreshList(platform, seat.account, post.id)).catch(
    console.error,
  );
}
