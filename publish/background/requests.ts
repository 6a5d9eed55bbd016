/* The publish request is the ground truth: it is recorded whether or not a click was recognised. */

import browser, { type WebRequest } from 'webextension-polyfill';
import { storedAddress } from '../../core/address';
import type { Attempt } from '../../core/model';
import { isOpen } from '../../core/states';
import type { Write } from '../../platforms/support/platform';
import { db } from '../../runtime/database';
import { isRefusingStatus } from '../model/refusal';
import { dispatch } from './attempts';
import { isFenced, lowerFence, raiseFence } from './fence';
import { fieldsOf } from './request-body';
import { attemptFor, attemptOfTab, recognise } from './request-match';
import { noteNavigation } from './request-order';
import { editorSeat, type Room, withRoom } from './seats';

type Details = Pick<WebRequest.OnBeforeRequestDetailsType, 'requestId' | 'url' | 'method' | 'tabId' | 'type'>;

export const WATCHED: WebRequest.RequestFilter = {
  // The browser reports only requests to the hosts that it has granted.
  urls: ['*://*/*'],
  types: ['main_frame', 'sub_frame', 'xmlhttprequest'],
};

const isWrite = ({ method }: Details): boolean => ['POST', 'PUT', 'PATCH'].includes(method);
const navigates = ({ type }: Details): boolean => type !== 'xmlhttprequest';

async function onWrite(room: Room, details: Details, write: Write): Promise<void> {
  const { tabId, url, requestId } = details;
  if (isFenced(room.tabs[tabId], url, write.navigates)) return;
  const left = editorSeat(room, tabId)?.draft;
  // A script can send the form before its page has told us of the draft.
  const isTyped = left
    ? !left.prefilled
    : Object.keys(write.fields).some((name) => /title|subject|summary/i.test(name));
  if (write.navigates && isTyped) room.typedTitles[tabId] = true;
  const found = await recognise(room, tabId, write);
  const attempt = found && (await attemptFor(room, tabId, found.platform, found.seat, found.publish));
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
  if (navigates(details)) noteNavigation(details);
}

/** The end of a form whose start was lost with a worker. Its error page needs a fence like any other. */
async function adoptUnseenForm(room: Room, details: Details): Promise<Attempt | undefined> {
  const attempt = navigates(details) && (await attemptOfTab(room, details.tabId));
  if (!attempt || !isOpen(attempt.state) || attempt.state === 'submitting') return undefined;
  if (attempt.request || attempt.landingUrl) return undefined;
  return dispatch(attempt.id, { type: 'request', id: details.requestId, url: details.url });
}

async function onEnd(room: Room, details: Details, status: number, replacesPage: boolean): Promise<boolean> {
  const sent = await db.attempts.where('request.id').equals(details.requestId).toArray();
  const attempt =
    sent.find(({ request }) => request?.url === storedAddress(details.url) && request.at > room.startedAt) ??
    (await adoptUnseenForm(room, details));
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
      const url = browser.runtime.getURL(`/stopped.html#${tab.attemptId}`);
      // Chrome shows no page of ours in a private tab.
      if ((await browser.tabs.get(details.tabId)).incognito) await browser.windows.create({ url });
      else await browser.tabs.update(details.tabId, { url });
    }
  }).catch(console.error);
}
