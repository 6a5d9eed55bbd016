/* The publish request is the ground truth: it is recorded whether or not a click was recognised. */
import browser, { type WebRequest } from 'webextension-polyfill';
import { lockingAttempt } from '../core/gates';
import { MAX_TITLE_LENGTH } from '../core/limits';
import { type Attempt, UNKNOWN_ACCOUNT } from '../core/model';
import { isRefusingStatus } from '../core/refusal';
import { titleKey } from '../core/title';
import { builtInsOn } from '../platforms/support/lookup';
import type { Platform, PublishRequest, Write } from '../platforms/support/platform';
import { dispatch, openAttempts } from './attempts';
import { announceChange } from './changes';
import { db } from './database';
import { isFenced, lowerFence, raiseFence } from './fence';
import { postOfDraft } from './history';
import { guardedPlatform } from './platforms';
import { carries, fieldsOf } from './request-body';
import { editorSeat, type Room, type Seat, withRoom } from './seats';
import { recordPress, withdrawPermit } from './views';

type Details = Pick<WebRequest.OnBeforeRequestDetailsType, 'requestId' | 'url' | 'method' | 'tabId' | 'type'>;

export const WATCHED: WebRequest.RequestFilter = {
  // The browser reports only requests to the hosts that it has granted.
  urls: ['*://*/*'],
  types: ['main_frame', 'sub_frame', 'xmlhttprequest'],
};

/** Background requests that carry a draft without publishing it. */
const SIDE_REQUEST = /draft|autosave|preview|search|similar|suggest|upload|validat|\/check\b|heartbeat/i;

const isWrite = ({ method }: Details): boolean => ['POST', 'PUT', 'PATCH'].includes(method);
const navigates = ({ type }: Details): boolean => type !== 'xmlhttprequest';

async function attemptOfTab(room: Room, tabId: number): Promise<Attempt | undefined> {
  const tab = room.tabs[tabId];
  return tab && db.attempts.get(tab.attemptId);
}

/** An address that we do not know still counts, if it follows a press and carries the draft's title or id. */
function looksLikePublish(write: Write, attempt: Attempt | undefined): boolean {
  if (attempt?.state !== 'submitting' && attempt?.state !== 'not-sent') return false;
  if (!write.navigates && SIDE_REQUEST.test(write.url.pathname)) return false;
  const signs = [attempt.title.trim(), attempt.draftId];
  const isFormOfPress = write.navigates && attempt.state === 'submitting';
  return isFormOfPress || signs.some((sign) => sign && carries(write.fields, sign));
}

async function recognise(
  room: Room,
  { tabId }: Details,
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
    if (!ownSeat?.draft) continue;
    // The request can overtake the page's message about the press.
    if (ownSeat.permit && (write.navigates || carries(write.fields, ownSeat.draft.title.trim()))) {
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

async function attemptFor(
  room: Room,
  { tabId }: Details,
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

async function onWrite(room: Room, details: Details, write: Write): Promise<void> {
  const { tabId, url, requestId } = details;
  if (isFenced(room.tabs[tabId], url, write.navigates)) return;
  const left = write.navigates ? editorSeat(room, tabId)?.draft : undefined;
  if (left && !left.prefilled) room.typedTitles[tabId] = true;
  const found = await recognise(room, details, write);
  const attempt = found && (await attemptFor(room, details, found.platform, found.seat, found.publish));
  if (!found || !attempt) return;
  const tab = room.tabs[tabId];
  if (found.seat) found.seat.override = undefined;
  if (found.platform.requestUnseen && found.seat)
    await db.sites.update(new URL(found.seat.url).origin, { requestUnseen: false });
  if (tab) Object.assign(tab, { dismissed: false, formLanding: write.navigates ? requestId : undefined });
  // Only a guarded editor can open the address again for the next post.
  if (tab && found.seat?.draft && !found.publish.sharedAddress) {
    await raiseFence(tabId, tab, { url, navigates: write.navigates, shared: false });
  }
  await dispatch(attempt.id, { type: 'request', id: requestId, url, draftId: found.publish.draftId });
}

export function onRequest(details: WebRequest.OnBeforeRequestDetailsType): void {
  if (isWrite(details)) {
    const write = { url: new URL(details.url), fields: fieldsOf(details.requestBody), navigates: navigates(details) };
    withRoom((room) => onWrite(room, details, write)).catch(console.error);
  } else if (details.type === 'main_frame') {
    void withRoom(({ tabs, typedTitles }) => {
      const tab = tabs[details.tabId];
      delete typedTitles[details.tabId];
      // A redirect keeps the id of the request that caused it.
      if (tab && tab.formLanding !== details.requestId) tab.formLanding = undefined;
    });
  }
}

async function onEnd(room: Room, details: Details, status: number, replacesPage: boolean): Promise<boolean> {
  const sent = await db.attempts.where('request.id').equals(details.requestId).toArray();
  const attempt = sent.find(({ request }) => request?.url === details.url && request.at > room.startedAt);
  if (!attempt) return false;
  const tab = room.tabs[details.tabId];
  // An address that also saves drafts can be closed only once the editor has given way to the reply.
  if (tab && !tab.fence && navigates(details) && replacesPage) {
    await raiseFence(details.tabId, tab, { url: details.url, navigates: true, shared: true });
  }
  // A page may answer a refusal by renewing its token and sending the post again.
  if (isRefusingStatus(status) && !navigates(details)) await lowerFence(details.tabId, tab);
  await dispatch(attempt.id, { type: 'reply', status });
  return true;
}

export function onReply(details: WebRequest.OnHeadersReceivedDetailsType): void {
  if (!isWrite(details)) return;
  const status = details.statusCode;
  const replacesPage = status >= 400 || (status < 300 && status !== 204 && status !== 205);
  withRoom((room) => onEnd(room, details, status, replacesPage)).catch(console.error);
}

export function onFailure(details: WebRequest.OnErrorOccurredDetailsType): void {
  if (!isWrite(details)) return;
  const wasCancelled = /ERR_ABORTED|NS_BINDING_ABORTED/.test(details.error);
  withRoom(async (room) => {
    if (await onEnd(room, details, 0, !wasCancelled)) return;
    const tab = room.tabs[details.tabId];
    if (!tab || wasCancelled || !isFenced(tab, details.url, navigates(details))) return;
    tab.dismissed = false;
    await dispatch(tab.attemptId, { type: 'repeat' });
    // The browser's own page for a blocked request neither says why nor offers a way on.
    if (details.type === 'main_frame') {
      await browser.tabs.update(details.tabId, { url: browser.runtime.getURL(`/stopped.html#${tab.attemptId}`) });
    }
  }).catch(console.error);
}
