import type { ReadProblem } from '../../core/model';
import { refreshList, signedInAccount } from '../../history/lists/sync';
import { guardedPlatform } from '../../history/platforms';
import { problemOf } from '../../history/reader';
import { announceChange } from '../../runtime/changes';
import { db } from '../../runtime/database';
import type { LaterEffect } from '../model/events';
import { apply } from './guard';

/** Reads the account's own list for an editor that has just opened, or has been open for long. */
export async function checkList(check: Extract<LaterEffect, { type: 'check-list' }>): Promise<void> {
  const { tabId, editorId, account: shown } = check;
  let problem: ReadProblem | undefined;
  try {
    await db.platforms.upsert(check.platform, { usedAt: Date.now(), ...(shown && { account: shown }) });
    const platform = await guardedPlatform(check.platform);
    if (platform?.readList) {
      const account = shown ?? (await signedInAccount(platform, tabId));
      await apply(() => [{ type: 'account-read', editorId, account }]);
      await refreshList(platform, account);
    }
  } catch (error) {
    problem = problemOf(error);
  }
  await apply(() => [{ type: 'list-checked', editorId, problem }]);
  announceChange();
}
