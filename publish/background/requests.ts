/* Turns what the browser reports of writes into the guard's events. */
import browser, { type WebRequest } from 'webextension-polyfill';
import { guardedPlatform } from '../../history/platforms';
import { BUILT_IN_ORIGINS, builtInsOn } from '../../platforms/support/lookup';
import type { BrowserRequest, GuardEvent, RequestEvent } from '../model/events';
import type { GuardState } from '../model/state';
import { apply } from './guard';
import { fieldsOf, shortTextsOf } from './request-body';
import { noteNavigation } from './request-order';

type Details = Pick<
  WebRequest.OnBeforeRequestDetailsType,
  'requestId' | 'url' | 'method' | 'tabId' | 'frameId' | 'type'
>;

const TYPES: WebRequest.ResourceType[] = ['main_frame', 'sub_frame', 'xmlhttprequest'];
/** The browser reports only requests to the hosts that it has granted. */
const EVERY: WebRequest.RequestFilter = { urls: ['*://*/*'], types: TYPES };
/** The browser copies a whole upload to hand it over, so bodies are asked for only where a description reads them. */
const WITH_BODY = [
  ...BUILT_IN_ORIGINS,
  '*://*/*wp-admin/post.php*',
  '*://*/*wp/v2/posts/*',
  '*://*/*wp%2Fv2%2Fposts%2F*',
];
const HAS_BODY = new RegExp(
  `^(?:${WITH_BODY.map((pattern) => pattern.replaceAll('.', '\\.').replaceAll('*', '.*')).join('|')})`,
);

const isWrite = ({ method }: Details): boolean => ['POST', 'PUT', 'PATCH'].includes(method);

function requestOf({ requestId: id, url, tabId, frameId, type }: Details): BrowserRequest {
  return { id, url, tabId, frameId, navigates: type !== 'xmlhttprequest' };
}

/** Whether the guard has any business in the request's tab. A request from no tab may be any page's. */
function concerns({ frames, presses, forms, requests }: GuardState, { id, tabId, navigates }: BrowserRequest): boolean {
  const mayBePressed = frames.some(
    (frame) => frame.editors.length > 0 && (navigates || tabId < 0 || frame.tabId === tabId),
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

export function watchRequests(): void {
  const { onBeforeRequest, onHeadersReceived, onErrorOccurred } = browser.webRequest;
  onBeforeRequest.addListener(onRequest, { urls: WITH_BODY, types: TYPES }, ['requestBody']);
  onBeforeRequest.addListener((details) => void (HAS_BODY.test(details.url) || onRequest(details)), EVERY);
  onHeadersReceived.addListener((details) => onEnd(details, details.statusCode), EVERY);
  onErrorOccurred.addListener(
    (details) => onEnd(details, 0, /ERR_ABORTED|NS_BINDING_ABORTED/.test(details.error)),
    EVERY,
  );
}
