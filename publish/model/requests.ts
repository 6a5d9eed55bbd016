/*
 * Writes as the browser reports them. On a described platform the request is the ground truth, and is recorded whether
 * or not a click was recognised. On an added site the page says which write is the publish (see sends.ts), and the
 * browser only adds how a form ended.
 */
import { MAX_TITLE_LENGTH } from '../../core/limits';
import { type Attempt, UNKNOWN_ACCOUNT } from '../../core/model';
import { isOpen } from '../../core/states';
import { titleKey } from '../../core/title';
import type { PublishRequest } from '../../platforms/support/platform';
import { addBlock, blockOn, isSameAddress, mayBeSentAgain, removeBlocks } from './blocks';
import type { RequestEndEvent, RequestEvent } from './events';
import { lockingAttempt } from './gates';
import { ownerOf, recall } from './permits';
import { draftOf, showIn, startAttempt } from './presses';
import { editorById, editorsOf, type FrameEditor, frameAt, pressesOf, type SeenRequest, type SentForm } from './state';
import type { Turn } from './turn';

/** The page's word of a form and the browser's come within this of each other, in either order. */
const PAIRING_MS = 10_000;
/** The page's clock and the browser's are rounded apart. A request from before that was a preview's. */
const CLOCK_SLACK_MS = 20;
const MAX_NOTED = 50;

function attemptsOfTab(turn: Turn, tabId: number, platform?: string): Attempt[] {
  const attempts = pressesOf(turn.state, tabId).flatMap(({ attemptId }) => turn.attempt(attemptId) ?? []);
  return attempts.filter((attempt) => !platform || attempt.platform === platform).reverse();
}

function finish(turn: Turn, request: SeenRequest, end: NonNullable<SeenRequest['end']>): void {
  request.end = end;
  if (!request.of) return;
  const { attemptId, requestId } = request.of;
  const { tabId, url, via, navigates } = request;
  turn.state.requests = turn.state.requests.filter((other) => other !== request);
  // An address that does other work too can be closed only once the editor has given way to the reply.
  removeBlocks(turn, (block) => block.requestId === request.id);
  if (navigates && (end.replacesPage || request.wasLent) && blockOn(turn, request)?.kind !== 'publish') {
    addBlock(turn, { tabId, attemptId, url, via, navigates, kind: requestId === request.id ? 'shared' : 'watched' });
  }
  const press = turn.state.presses.find((each) => each.attemptId === attemptId && each.byWorker);
  if (press && end.status === 0 && end.replacesPage)
    turn.emit({ type: 'replace-error-page', tabId: press.tabId, attemptId, url });
  turn.advance(attemptId, { type: 'reply', id: requestId, status: end.status });
}

function tie(turn: Turn, request: SeenRequest, attemptId: string, requestId: string): void {
  request.of = { attemptId, requestId };
  if (request.tabId >= 0) showIn(turn, request, attemptId).byForm = request.navigates;
  const { id, tabId, url, navigates, end } = request;
  if (end) finish(turn, request, end);
  // An error page can be one F5 away before its request's end is reported.
  else if (navigates && requestId !== id && !blockOn(turn, request))
    addBlock(turn, { tabId, attemptId, url, navigates, kind: 'watched', requestId: id });
}

/** Joins the forms that pages have reported to the browser's requests, in whatever tab those opened. */
export function pairForms(turn: Turn): void {
  const { state, now } = turn;
  const isRecent = ({ at }: { at: number }): boolean => Math.abs(now - at) < PAIRING_MS;
  state.requests = state.requests.filter((each) => each.of || each.awaits || isRecent(each)).slice(-MAX_NOTED);
  state.forms = state.forms.filter(isRecent).filter((form: SentForm) => {
    const fitting = state.requests.filter(
      ({ of, awaits, url, via = url, leftAt = 0 }) =>
        !of && !awaits && isSameAddress(via, form.url) && leftAt >= form.leftAt - CLOCK_SLACK_MS,
    );
    const request = fitting.findLast(({ navigates }) => navigates) ?? fitting.at(-1);
    if (request && request.tabId < 0)
      for (const press of pressesOf(state, form.tabId)) if (press.attemptId === form.attemptId) press.byWorker = true;
    if (request) tie(turn, request, form.attemptId, form.requestId);
    return !request;
  });
}

/** Whether a publish is of this press, however late it leaves. */
function belongsTo(attempt: Attempt, subject: FrameEditor | undefined, { title, draftId }: PublishRequest): boolean {
  if (attempt.state === 'released' || attempt.state === 'failed') return false;
  if (draftId && attempt.draftId) return draftId === attempt.draftId;
  if (title) return titleKey(title) === titleKey(attempt.title);
  return !subject || (subject.editor.draft.editorId === attempt.editorId && !attempt.post);
}

function isUpdate(turn: Turn, subject: FrameEditor | undefined, { draftId = '' }: PublishRequest): boolean {
  const looksSo = subject?.editor.verdict?.kind === 'update';
  const { editsLookNew, keepsId } = subject?.frame.platform ?? {};
  if (editsLookNew || keepsId) return looksSo;
  return Boolean(turn.facts.publishedDrafts?.includes(draftId)) && (!subject || looksSo);
}

/** The attempt of a publish. Where no press was recognised, it is one that locks this draft, or a new one. */
function attemptFor(
  turn: Turn,
  request: SeenRequest,
  platform: string,
  publish: PublishRequest,
  subject?: FrameEditor,
): Attempt | undefined {
  const own = attemptsOfTab(turn, request.tabId, platform);
  const pressed = own.filter(({ state }) => state === 'submitting');
  if (pressed.length > 0) return pressed.find((each) => belongsTo(each, subject, publish)) ?? pressed[0];
  if (isUpdate(turn, subject, publish)) return undefined;
  const earlier = own.find((each, at) => (at === 0 || isOpen(each.state)) && belongsTo(each, subject, publish));
  if (earlier) return earlier;

  const id = turn.newId();
  const shown = subject?.editor.draft ?? { editorId: id, openedAt: turn.now, title: '', body: '' };
  const draft = {
    ...shown,
    ...(subject ? ownerOf(subject.frame) : { platform, account: UNKNOWN_ACCOUNT }),
    title: publish.title?.slice(0, MAX_TITLE_LENGTH) ?? shown.title,
    draftId: publish.draftId ?? shown.draftId,
  };
  // A site's service worker sends the request from no tab at all.
  const open = lockingAttempt(draft, turn.attempts);
  const press = { ...draft, id, editorUrl: subject?.frame.url ?? '', pressedAt: turn.now, missedClick: true };
  return open ?? startAttempt(turn, subject?.frame ?? request, press);
}

function recordPublish(
  turn: Turn,
  request: SeenRequest,
  attempt: Attempt,
  publish: PublishRequest,
  subject?: FrameEditor,
): void {
  const { id, tabId, url, navigates } = request;
  if (subject) subject.editor.override = undefined;
  // An editor at an unknown address has only the loader, which cannot show the result.
  else if (tabId >= 0) turn.emit({ type: 'load-guard', tabId });
  // Only a guarded editor can open the address again for the next post.
  if (subject && !publish.sharedAddress)
    addBlock(turn, { tabId, attemptId: attempt.id, url, navigates, kind: 'publish' });
  turn.advance(attempt.id, { type: 'request', id, url, draftId: publish.draftId });
  for (const press of turn.state.presses)
    if (press.attemptId === attempt.id) Object.assign(press, { answer: undefined, hasLeft: false });
  tie(turn, request, attempt.id, id);
}

const addressOf = (url: string): string => url.split(/[?#]/)[0]?.replace(/\d+/g, '') ?? '';

/** Decides a write that is known to publish or, without `publish`, one to an unknown address that carries the draft. */
function place(
  turn: Turn,
  request: SeenRequest,
  platform: string,
  publish?: PublishRequest,
  subject?: FrameEditor,
): void {
  const isAwaited = ({ request: sent, state, superseded }: Attempt): boolean =>
    !sent &&
    !superseded &&
    (state === 'submitting' || (!request.navigates && ['submitted', 'not-sent'].includes(state)));
  const attempt = publish
    ? attemptFor(turn, request, platform, publish, subject)
    : attemptsOfTab(turn, request.tabId, platform).find(isAwaited);
  if (attempt) recordPublish(turn, request, attempt, publish ?? { sharedAddress: true }, subject);
  else turn.state.requests = turn.state.requests.filter((other) => other !== request);
  if (!attempt && !publish && !request.navigates) subject?.editor.saveAddresses.push(addressOf(request.url));
}

/** The editor has said whether it was pressed, or is gone, so the requests that waited for it can be decided. */
export function adoptWaiting(turn: Turn, editorId: string): void {
  for (const request of turn.state.requests) {
    const { awaits } = request;
    if (awaits?.editorId !== editorId) continue;
    request.awaits = undefined;
    place(turn, request, awaits.platform, awaits.publish, editorById(turn.state, editorId));
  }
}

function takeDescribed(turn: Turn, request: SeenRequest, { readings, values }: RequestEvent): boolean {
  for (const { platform, publish } of readings) {
    const subject = editorsOf(turn.state, request.tabId).find(({ frame }) => frame.platform.id === platform);
    const [latest] = attemptsOfTab(turn, request.tabId, platform);
    if (!publish) {
      const signs = [subject?.editor.draft, latest].flatMap((draft) => [draft?.title.trim(), draft?.draftId]);
      const carriesDraft = request.navigates || signs.some((sign) => sign && values.includes(sign));
      if (!subject || !carriesDraft || subject.editor.saveAddresses.includes(addressOf(request.url))) continue;
    }
    turn.state.requests.push(request);
    if (subject?.editor.permit && latest?.state !== 'submitting') {
      request.awaits = { editorId: subject.editor.draft.editorId, platform, publish };
      recall(turn, subject);
    } else place(turn, request, platform, publish, subject);
    return true;
  }
  return false;
}

/** F5 on a form's reply, once that has been allowed, is a new attempt of the same draft. */
function takeReload(turn: Turn, request: SeenRequest): boolean {
  const block = blockOn(turn, request);
  const before = turn.attempt(block?.attemptId);
  const isFromPage = turn.state.forms.some(({ url }) => isSameAddress(url, request.url));
  if (!block || !before || !mayBeSentAgain(before) || isFromPage || block.isLent) return false;
  const attempt = startAttempt(turn, request, { ...draftOf(before), id: turn.newId(), pressedAt: turn.now });
  const requestId = block.kind === 'watched' ? attempt.id : request.id;
  block.attemptId = attempt.id;
  turn.advance(attempt.id, { type: 'request', id: requestId, url: request.url });
  turn.state.requests.push(request);
  tie(turn, request, attempt.id, requestId);
  return true;
}

function useLentBlock(turn: Turn, request: SeenRequest): void {
  const block = blockOn(turn, request);
  if (!block?.isLent) return;
  removeBlocks(turn, (each) => each === block);
  request.wasLent = true;
}

export function takeRequest(turn: Turn, event: RequestEvent): void {
  const { state } = turn;
  const { id, tabId, frameId, url, navigates, leftAt } = event;
  const redirected = state.requests.find((request) => request.id === id);
  const block = blockOn(turn, event);
  if (redirected) {
    Object.assign(redirected, { url, via: redirected.via ?? redirected.url });
    useLentBlock(turn, redirected);
    return;
  }
  if (block?.isActive) return;
  const request: SeenRequest = { id, tabId, frameId, url, navigates, leftAt, at: turn.now };
  const isEditorOpen = block?.kind !== 'watched' && editorsOf(state, tabId).length > 0;
  if (navigates && !isEditorOpen && takeReload(turn, request)) return;
  useLentBlock(turn, request);
  if (takeDescribed(turn, request, event)) return;
  // A form that a service worker passes on comes from no tab.
  if (navigates || tabId < 0) {
    state.requests.push(request);
    pairForms(turn);
  } else if (frameAt(state, event)?.platform.isGeneric) {
    for (const press of pressesOf(state, tabId)) {
      const isPending = press.frameId === frameId && turn.attempt(press.attemptId)?.state === 'submitting';
      if (isPending) press.writes = [...press.writes, url].slice(-MAX_NOTED);
    }
  }
}

/** The end of a form whose start was lost with a worker. Its error page needs a block like any other. */
function adoptUnseenForm(turn: Turn, { id, tabId, frameId, url, navigates }: RequestEndEvent): SeenRequest | undefined {
  const [attempt] = navigates ? attemptsOfTab(turn, tabId) : [];
  const press = pressesOf(turn.state, tabId).at(-1);
  if (!attempt || !isOpen(attempt.state) || attempt.state === 'submitting' || attempt.reply || press?.hasLeft)
    return undefined;
  if (attempt.request && !isSameAddress(attempt.request.url, url)) return undefined;
  if (!attempt.request) turn.advance(attempt.id, { type: 'request', id, url });
  const of = { attemptId: attempt.id, requestId: attempt.request?.id ?? id };
  return { id, tabId, frameId, url, navigates, at: turn.now, of };
}

/** Firefox reports a form that a service worker passes on twice: from its tab, with no end, and then from no tab. */
function formBehind({ state }: Turn, { tabId, of, url, leftAt = 0 }: SeenRequest): SeenRequest | undefined {
  const isForm = (each: SeenRequest): boolean =>
    each.navigates && !each.end && each.url === url && Math.abs(leftAt - (each.leftAt ?? 0)) < PAIRING_MS;
  return tabId < 0 && !of ? state.requests.findLast(isForm) : undefined;
}

export function endRequest(turn: Turn, event: RequestEndEvent): void {
  const { status, wasCancelled, tabId } = event;
  // These two send the same body on to another address.
  if (status === 307 || status === 308) return;
  const known = turn.state.requests.find(({ id }) => id === event.id);
  const block = blockOn(turn, event);
  if (!known && block?.isActive && status === 0) {
    if (wasCancelled) return;
    const { attemptId } = block;
    showIn(turn, event, attemptId);
    turn.advance(attemptId, { type: 'repeat' });
    // The browser's own page for a blocked form neither says why nor offers a way on.
    if (event.navigates && event.frameId === 0) turn.emit({ type: 'show-stopped', tabId, attemptId });
    return;
  }
  // Where the worker's request fails, Firefox sends the form itself, so its block must stand.
  const form = known && status !== 0 ? formBehind(turn, known) : undefined;
  const request = form ?? known ?? adoptUnseenForm(turn, event);
  const replacesPage =
    status === 0 ? !wasCancelled : status >= 400 || (status < 300 && status !== 204 && status !== 205);
  if (request && !request.end) finish(turn, request, { status, replacesPage });
}
