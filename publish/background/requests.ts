/* Turns what the browser reports of writes into the guard's events. */
import browser, { type WebRequest } from 'webextension-polyfill';
import { guardedPlatform } from '../../history/platforms';
import { SELF_HOSTED } from '../../platforms';
import { BUILT_IN_ORIGINS, BUILT_IN_PUBLISHES, builtInsOn } from '../../platforms/support/lookup';
import type { BrowserRequest, GuardEvent, RequestEvent } from '../model/events';
import type { GuardState } from '../model/state';
import { apply, readState } from './guard';
import { pingAll } from './later-effects';
import { followNavigations } from './lifecycle';
import { fieldsOf, shortTextsOf } from './request-body';
import { noteNavigation } from './request-order';
import { type Listen, startWatching } from './watching';

type Details = Pick<
  WebRequest.OnBeforeRequestDetailsType,
  'requestId' | 'url' | 'method' | 'tabId' | 'frameId' | 'type'
>;

const NAVIGATIONS: WebRequest.ResourceType[] = ['main_frame', 'sub_frame'];
const TYPES: WebRequest.ResourceType[] = [...NAVIGATIONS, 'xmlhttprequest'];
/** The browser copies a whole upload to hand it over, so bodies are asked for only where a description reads them. */
const DESCRIBED_WRITES = SELF_HOSTED.flatMap(({ writes }) => writes);

function matcherOf(patterns: string[]): (details: Details) => boolean {
  const source = patterns.map((pattern) => pattern.replace(/[.?]/g, '\\$&').replaceAll('*', '.*')).join('|');
  const matcher = new RegExp(`^(?:${source})(?:#|$)`);
  return ({ url }) => matcher.test(url);
}

const isBuiltIn = matcherOf(BUILT_IN_ORIGINS);
const isPublishAddress = matcherOf(BUILT_IN_PUBLISHES);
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

/** Hears a request from start to end, unless it is another listener's. */
function listenTo(
  filter: WebRequest.RequestFilter,
  extras: WebRequest.OnBeforeRequestOptions[],
  isOthers: (details: Details) => boolean,
): () => void {
  const { onBeforeRequest, onHeadersReceived, onErrorOccurred } = browser.webRequest;
  const own =
    <Given extends Details>(listener: (details: Given) => void) =>
    (details: Given): void =>
      void (isOthers(details) || listener(details));
  const [start, reply, failure] = [own(onRequest), own(onReply), own(onFailure)];
  onBeforeRequest.addListener(start, filter, extras);
  onHeadersReceived.addListener(reply, filter);
  onErrorOccurred.addListener(failure, filter);
  return () => {
    onBeforeRequest.removeListener(start);
    onHeadersReceived.removeListener(reply);
    onErrorOccurred.removeListener(failure);
  };
}

/** The browser reports only requests to the hosts that it has granted. */
function onAddedSites(types: WebRequest.ResourceType[]): Listen {
  return () => {
    const removals = [
      listenTo({ urls: DESCRIBED_WRITES, types }, ['requestBody'], isBuiltIn),
      listenTo({ urls: ['*://*/*'], types }, [], (details) => isBuiltIn(details) || isDescribed(details)),
    ];
    return () => {
      for (const remove of removals) remove();
    };
  };
}

export function watchRequests(): void {
  listenTo({ urls: BUILT_IN_PUBLISHES, types: TYPES }, ['requestBody'], () => false);
  startWatching({
    listen: {
      platforms: () => listenTo({ urls: BUILT_IN_ORIGINS, types: TYPES }, ['requestBody'], isPublishAddress),
      forms: onAddedSites(NAVIGATIONS),
      scripts: onAddedSites(['xmlhttprequest']),
    },
    beside: followNavigations,
    async tick() {
      const { frames } = await readState();
      const watched = frames.filter(({ editors, wroteAt }) => editors.length > 0 || wroteAt);
      await pingAll(watched);
      await apply(() => [{ type: 'refresh' }]);
    },
  });
}
