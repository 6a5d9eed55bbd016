/* Whether a write is a publish, and which press it belongs to. */

import { MAX_TITLE_LENGTH } from '../../core/limits';
import { type Attempt, UNKNOWN_ACCOUNT } from '../../core/model';
import { titleKey } from '../../core/title';
import { guardedPlatform } from '../../history/platforms';
import { postOfDraft } from '../../history/store';
import { builtInsOn } from '../../platforms/support/lookup';
import type { Platform, PublishRequest, Write } from '../../platforms/support/platform';
import { announceChange } from '../../runtime/changes';
import { db } from '../../runtime/database';
import { lockingAttempt } from '../model/gates';
import { openAttempts } from './attempts';
import { carries } from './request-body';
import { editorSeat, type Room, type Seat } from './seats';
import { recordPress, withdrawPermit } from './views';

/** Background requests that carry a draft without publishing it. */
const SIDE_REQUEST = /draft|autosave|preview|search|similar|suggest|upload|validat|\/check\b|heartbeat/i;

export async function attemptOfTab(room: Room, tabId: number): Promise<Attempt | undefined> {
  const tab = room.tabs[tabId];
  return tab && db.attempts.get(tab.attemptId);
}

/** An address that we do not know still counts, if it follows a press and carries the draft's title or id. */
function looksLikePublish(write: Write, attempt: Attempt | undefined): boolean {
  if (!attempt || attempt.request || !['submitting', 'submitted', 'not-sent'].includes(attempt.state)) return false;
  if (!write.navigates && SIDE_REQUEST.test(write.url.pathname)) return false;
  const signs = [attempt.title.trim(), attempt.draftId];
  const isFormOfPress = write.navigates && attempt.state === 'submitting';
  return isFormOfPress || signs.some((sign) => sign && carries(write.fields, sign));
}

export async function recognise(
  room: Room,
  tabId: number,
  write: Write,
): Promise<{ platform: Platform; seat?: Seat; publish: PublishRequest } | undefined> {
  const seat = editorSeat(room, tabId);
  const ids = new Set([seat?.platform ?? '', ...builtInsOn(write.url.hostname).map(({ id }) => id)]);
  for (const id of ids) {
    const platform = await guardedPlatform(id);
    if (!platform?.hosts.includes(write.url.hostname)) continue;
    const ownSeat = seat?.platform === id ? seat : undefined;
    const publish = platform.classify(write);
    if (publish === 'other') continue;
    if (publish) return { platform, seat: ownSeat, publish };
    if (!ownSeat) continue;
    // The request can overtake the page's message about the press.
    if (ownSeat.permit && (write.navigates || carries(write.fields, ownSeat.draft?.title ?? ''))) {
      await withdrawPermit(room, ownSeat);
      announceChange();
    }
    const guessed = looksLikePublish(write, await attemptOfTab(room, tabId));
    if (guessed) return { platform, seat: ownSeat, publish: { sharedAddress: true } };
  }
  return undefined;
}

async function isUpdate(platform: Platform, seat: Seat | undefined, { draftId }: PublishRequest): Promise<boolean> {
  if (platform.editsLookNew && seat?.draft) return seat.verdict === 'update';
  const published = await postOfDraft({ platform: platform.id, account: UNKNOWN_ACCOUNT }, draftId);
  return published !== undefined && (!seat?.draft || seat.verdict === 'update');
}

/** The press of this tab that the request belongs to, however late it leaves. */
function belongsTo(attempt: Attempt, seat: Seat | undefined, { title, draftId }: PublishRequest): boolean {
  if (attempt.state === 'submitting') return true;
  if (attempt.state === 'released' || attempt.state === 'failed') return false;
  if (draftId && attempt.draftId) return draftId === attempt.draftId;
  if (title) return titleKey(title) === titleKey(attempt.title);
  return !seat?.draft || (seat.draft.editorId === attempt.editorId && !attempt.post);
}

export async function attemptFor(
  room: Room,
  tabId: number,
  platform: Platform,
  seat: Seat | undefined,
  publish: PublishRequest,
): Promise<Attempt | undefined> {
  if (seat?.draft && (await attemptOfTab(room, tabId))?.state !== 'submitting') await withdrawPermit(room, seat);
  const latest = await attemptOfTab(room, tabId);
  if (latest?.state !== 'submitting' && (await isUpdate(platform, seat, publish))) return undefined;
  if (latest?.platform === platform.id && belongsTo(latest, seat, publish)) return latest;

  const at = Date.now();
  const permit = crypto.randomUUID();
  const shown = seat?.draft ?? { editorId: permit, openedAt: at, title: '', body: '' };
  const title = publish.title?.slice(0, MAX_TITLE_LENGTH) ?? shown.title;
  const draft = { ...shown, title, draftId: publish.draftId ?? shown.draftId };
  const from: Seat = seat ?? {
    tabId,
    frameId: 0,
    platform: platform.id,
    account: UNKNOWN_ACCOUNT,
    url: '',
    arming: 'nothing',
  };
  // A site's service worker sends the request from no tab at all.
  const open = lockingAttempt({ ...draft, platform: from.platform, account: from.account }, await openAttempts());
  if (!open) return recordPress(room, from, { permit, draft, url: from.url, at }, true);
  room.tabs[tabId] = { attemptId: open.id, frameId: from.frameId };
  return open;
}
