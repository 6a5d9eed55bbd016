/* Turns what the browser reports of writes into the guard's events. */
import browser, { type WebRequest } from 'webextension-polyfill';
import { guardedPlatform } from '../../history/platforms';
import { SELF_HOSTED } from '../../platforms';
import { BUILT_IN_ORIGINS, builtInsOn } from '../../platforms/support/lookup';
import type { BrowserRequest, GuardEvent, RequestEvent } from '../model/events';
import type { GuardState } from '../model/state';
import { apply, readState } from './guard';
import { ping } from './later-effects';
import { fieldsOf, shortTextsOf } from './request-body';
import { noteNavigation } from './request-order';
import { startWatching } from './watching';

type Details = Pick<
  WebRequest.OnBeforeRequestDetailsType,
  'requestId' | 'url' | 'method' | 'tabId' | 'frameId' | 'type'
>;

const TYPES: WebRequest.ResourceType[] = ['main_frame', 'sub_frame', 'xmlhttprequest'];
/** The browser copies a whole upload to hand it over, so bodies are asked for only where a description reads them. */
const DESCRIBED_WRITES = SELF_HOSTED.flatMap(({ writes }) => writes);

function matcherOf(patterns: string[]): (details: Details) => boolean {
  const source = patterns.map((pattern) => pattern.replaceAll('.', '\\.').replaceAll('*', '.*')).join('|');
  const matcher = new RegExp(`^(?:${source})`);
  return ({ url }) => matcher.test(url);
}

const isBuiltIn = matcherOf(BUILT_IN_ORIGINS);
const isDescribed = matcherOf(DESCRIBED_WRITES);

const isWrite = ({ method }: Details): boolean => ['POST', 'PUT', 'PATCH'].includes(method);

function requestOf({ requestId: id, url, tabId, frameId, type }: Details): BrowserRequest {
  return { id, url, tabId, frameId, navigates: type !== 'xmlhttprequest' };
}

/** Whether the guard has any business in the request's tab. A request from no tab may be any page's. */
function concerns({ frames, presses, forms, requests }: GuardState, { id, tabId, navigates }: BrowserRequest): boolean {
  const mayBePressed = frames.some(
    (frame) => (frame.editors.length > 0 || frame.wroteAt) && (navigates || tabId < 0 || frame.tabId === tabId),
  );
  return (
    mayBePressed ||
    forms.length > 0 ||
    presses.some((press) => press.tabId === tabId) ||
    requests.some((each) => each.id === id)
  );
}

async function readingsOf(
  state: GuardState,
  request: BrowserRequest,
  fields: Record<string, unknown>,
): Promise<RequestEvent['readings']> {
  const url = new URL(request.url);
  const inTab = state.frames.filter(({ tabId, platform }) => tabId === request.tabId && !platform.isGeneric);
  const ids = new Set([...inTab.map(({ platform }) => platform.id), ...builtInsOn(url.hostname).map(({ id }) => id)]);
  const platforms = await Promise.all([...ids].map(guardedPlatform));
  return platforms.flatMap((platform) => {
    const publish = platform?.classify?.({ url, fields, navigates: request.navigates });
    return platform?.hosts.includes(url.hostname) && publish !== 'other' ? { platform: platform.id, publish } : [];
  });
}

function onRequest(details: WebRequest.OnBeforeRequestDetailsType): void {
  const request = requestOf(details);
  if (isWrite(details)) {
    const fields = fieldsOf(details.requestBody);
    apply(async (state): Promise<GuardEvent[]> => {
      const readings = await readingsOf(state, request, fields);
      if (!concerns(state, request) && !readings.some(({ publish }) => publish)) return [];
      return [{ ...request, type: 'request', leftAt: details.timeStamp, readings, values: shortTextsOf(fields) }];
    }).catch(console.error);
  }
  if (request.navigates) noteNavigation(details);
}

function onEnd(details: Details, status: number, wasCancelled = false): void {
  if (!isWrite(details)) return;
  const request = requestOf(details);
  apply((state) =>
    concerns(state, request) ? [{ ...request, type: 'request-ended', status, wasCancelled }] : [],
  ).catch(console.error);
}

const onReply = (details: WebRequest.OnHeadersReceivedDetailsType): void => onEnd(details, details.statusCode);
const onFailure = (details: WebRequest.OnErrorOccurredDetailsType): void =>
  onEnd(details, 0, /ERR_ABORTED|NS_BINDING_ABORTED/.test(details.error));

function onAdded<Given extends Details>(listener: (details: Given) => void, isWanted = (_: Details): boolean => true) {
  return (details: Given): void => void (!isBuiltIn(details) && isWanted(details) && listener(details));
}

export function watchRequests(): void {
  const { onBeforeRequest, onHeadersReceived, onErrorOccurred } = browser.webRequest;
  const builtIn = { urls: BUILT_IN_ORIGINS, types: TYPES };
  onBeforeRequest.addListener(onRequest, builtIn, ['requestBody']);
  onHeadersReceived.addListener(onReply, builtIn);
  onErrorOccurred.addListener(onFailure, builtIn);

  // The browser reports only requests to the hosts that it has granted.
  const every = { urls: ['*://*/*'], types: TYPES };
  const withBody = onAdded(onRequest);
  const withoutBody = onAdded(onRequest, (details) => !isDescribed(details));
  const [reply, failure] = [onAdded(onReply), onAdded(onFailure)];
  startWatching({
    add() {
      onBeforeRequest.addListener(withBody, { urls: DESCRIBED_WRITES, types: TYPES }, ['requestBody']);
      onBeforeRequest.addListener(withoutBody, every);
      onHeadersReceived.addListener(reply, every);
      onErrorOccurred.addListener(failure, every);
    },
    remove() {
      for (const listener of [withBody, withoutBody]) onBeforeRequest.removeListener(listener);
      onHeadersReceived.removeListener(reply);
      onErrorOccurred.removeListener(failure);
    },
    async tick() {
      const { frames } = await readState();
      const watched = frames.filter(({ editors, wroteAt }) => editors.length > 0 || wroteAt);
      await Promise.all(watched.map((frame) => ping(frame, frame.documentId)));
      await apply(() => [{ type: 'refresh' }]);
    },
  });
}
