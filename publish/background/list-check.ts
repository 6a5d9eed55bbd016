import browser from 'webextension-polyfill';
import { type ReadProblem, UNKNOWN_ACCOUNT } from '../../core/model';
import { noteContainer } from '../../history/containers';
import { readAccount } from '../../history/lists/page';
import { refreshList, signedInAccount } from '../../history/lists/sync';
import { guardedPlatform } from '../../history/platforms';
import { problemOf } from '../../history/reader';
import { announceChange } from '../../runtime/changes';
import { db } from '../../runtime/database';
import type { LaterEffect } from '../model/events';
import { apply } from './guard';
import { refreshPrivateList } from './private-reads';
import { isPrivateTab } from './private-session';

type Check = Extract<LaterEffect, { type: 'check-list' }>;

async function checkNormally({ platform: id, tabId, editorId, account: shown }: Check): Promise<void> {
  await db.platforms.upsert(id, { usedAt: Date.now(), ...(shown && { account: shown }) });
  const platform = await guardedPlatform(id);
  const account = shown ?? (platform?.readList ? await signedInAccount(platform, tabId) : UNKNOWN_ACCOUNT);
  const tab = await browser.tabs.get(tabId).catch(() => undefined);
  if (tab) await noteContainer({ platform: id, account }, tab);
  if (!platform?.readList) return;
  await apply(() => [{ type: 'account-read', editorId, account }]);
  await refreshList(platform, account);
}

async function checkPrivately({ platform: id, tabId, editorId, account: shown }: Check): Promise<void> {
  const platform = await guardedPlatform(id);
  if (!platform?.readList) return;
  const reader = { tabId, isPrivate: true };
  const account = shown ?? (await readAccount(platform, reader));
  await apply(() => [{ type: 'account-read', editorId, account }]);
  await refreshPrivateList(platform, { ...reader, account });
}

/** Reads the account's own list for an editor that has just opened, or has been open for long. */
export async function checkList(check: Check): Promise<void> {
  let problem: ReadProblem | undefined;
  try {
    await ((await isPrivateTab(check.tabId)) ? checkPrivately : checkNormally)(check);
  } catch (error) {
    problem = problemOf(error);
  }
  await apply(() => [{ type: 'list-checked', editorId: check.editorId, problem }]);
  announceChange();
}
