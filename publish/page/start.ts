import { browser } from 'wxt/browser';
import type * as z from 'zod/mini';
import { fetchText } from '../../core/http';
import { keyFor } from '../../locales/translate';
import { copyText } from '../../runtime/clipboard';
import { handler, serve } from '../../runtime/messaging';
import type { Notice, Receipt } from '../model/messages';
import { mayBeWatched } from '../model/watched';
import { Batches } from './batches';
import { offerChannel } from './channel';
import { createDisplay, type ShowOverlay } from './display';
import { isShadowRoot } from './dom';
import { EarlyPresses } from './early-presses';
import { PANEL_MS } from './editor';
import { FIELD_EVENTS, listenFirst, PRESS_EVENTS } from './events';
import { showsTitle } from './find-editors';
import { Forms } from './forms';
import { ReturnedText } from './kept-text';
import { send } from './link';
import { watchPage } from './page-watch';
import { Reaction } from './reaction';
import { isConnected, scriptScope } from './scope';
import { Session } from './session';
import { ShortPosts } from './short-posts';
import { shortStatusOf } from './short-status';
import { reportAnswer, reportLinks, reportShownList } from './shown-pages';
import { SETTLE_MS, statusOf } from './status';
import { removeStaleSurfaces } from './surface';
import { Writes } from './writes';

/** While the list is being read, the verdict is asked for again this often, in case the worker has died. */
const RECHECK_MS = 1_000;
/** A fault may pass, as when a long restore ends. */
const RECOVER_MS = 5_000;
/** A script can change a link in the body, which raises nothing that would bring a look. */
const STALE_MS = 1_500;

/** Only the background can send a notice, so it needs no checking, and the page no schema library. */
const unchecked = { safeParse: (data: unknown) => ({ success: true, data }) } as unknown as z.ZodMiniType<Notice>;

/** Wires the guard into a frame. Its listeners, or its loader's, go on at document start, ahead of the page's own. */
export function startGuard(showOverlay: ShowOverlay): void {
  if (scriptScope.publishOnce?.isAlive()) return;
  const life = new AbortController();
  const { signal } = life;
  const handover = browser.runtime.id;
  const loader = scriptScope.publishOnceLoader?.isAlive() ? scriptScope.publishOnceLoader : undefined;
  const isQuietSite = loader !== undefined && !loader.early;
  const channel = loader?.channel ?? document.createElement('span');
  scriptScope.publishOnce = { isAlive: isConnected, wake };
  let timer: ReturnType<typeof setTimeout> | undefined;

  const session = new Session(
    update,
    (gate) => {
      writes.notePress();
      reaction.notePress(gate);
      forms.stops = 0;
      display.showPressed();
    },
    isQuietSite && loader.isLate && !loader.isAsked,
  );
  const short: ShortPosts = new ShortPosts(session, listenIn);
  const writes: Writes = new Writes(session, short, channel, signal);
  const forms: Forms = new Forms(session, writes, short);
  const reaction: Reaction = new Reaction(session, writes);
  const batches = new Batches(session);
  const early = loader?.early ?? new EarlyPresses();
  const returned = new ReturnedText(session);
  const display = createDisplay(showOverlay, {
    async act(attemptId, action) {
      const answer = await send({ type: 'act', attemptId, action }, { mayWait: true });
      return answer.ok ? undefined : display.words[keyFor('fault', answer.fault)];
    },
    async copy(attemptId) {
      const answer = await send({ type: 'kept-text', attemptId });
      return answer.ok && answer.value.text !== undefined && copyText(answer.value.text);
    },
    publishAgain: (titleRepeats) => void (batches.stop ? batches : session.gates[0])?.publishAgain(titleRepeats),
    publishUnguarded: () => void session.gates[0]?.publishUnguarded(),
    resend: () => location.reload(),
    close() {
      for (const gate of session.allGates) gate.close();
      forms.stops = 0;
      short.stopped = undefined;
      batches.stop = undefined;
      if (session.fault) update();
      else void session.tell({ type: 'dismiss', attemptId: display.attemptId() ?? session.shownResult()?.attempt.id });
    },
  });
  const gateOf = (event: Event) => session.gates.find(({ editor }) => event.composedPath().includes(editor.container));
  const observe = watchPage(
    signal,
    (byUser) => {
      session.look(byUser);
      reportShownList(session);
    },
    (event) => {
      const gate = event.type === 'input' || event.type === 'focusin' ? gateOf(event) : undefined;
      if (gate) session.activate(gate);
      return (
        event.type === 'input' &&
        event.composedPath().includes(gate?.editor.title ?? (session.gates[0]?.editor.title as EventTarget))
      );
    },
    update,
  );

  /** Runs whenever anything changes. */
  function update(): void {
    if (signal.aborted) return;
    for (const gate of session.gates) gate.resolve();
    const { setup, fault, gates } = session;
    const [gate] = gates;
    const dialogShowing = reaction.dialog?.isShowing === true;
    const status = statusOf(session, {
      formStops: forms.stops,
      dialogShowing,
      batch: batches.stop,
      short: shortStatusOf(session, short),
    });
    display.show(status);
    writes.update();
    forms.update();
    reaction.update();
    reportAnswer(session, short);
    reportLinks(session, short);
    returned.retry();
    const roots = gates.flatMap(({ editor }) => (editor.scope ? [] : editor.roots));
    if (setup && !session.isAsleep) observe([...new Set([document, ...roots])]);
    for (const root of roots) if (isShadowRoot(root) && root.mode === 'closed') listenInside(root);
    clearTimeout(timer);
    if (fault && session.allGates.length > 0 && isConnected())
      timer = setTimeout(() => session.look(false), RECOVER_MS);
    else if (gates.some(({ view }) => view?.verdict?.kind === 'checking'))
      timer = setTimeout(() => session.report(false, true), RECHECK_MS);
    else if (gate && status && !status.settled)
      timer = setTimeout(update, SETTLE_MS - (Date.now() - gate.editor.openedAt));
    else if (status?.verdict && !status.isCurrent) timer = setTimeout(() => session.look(false), STALE_MS);
    if (session.isAnswered) early.release(setup?.passive === true);
  }

  // A script's click has no position, so only a listener inside a closed shadow root can tell its buttons apart.
  const closedHosts = new WeakSet<EventTarget>();
  function listenInside(root: ShadowRoot): void {
    closedHosts.add(root.host);
    for (const type of PRESS_EVENTS) root.addEventListener(type, onPressEvent, { signal, capture: true });
  }

  /** A shadow root keeps its forms' events to itself, and an editor's frame all of its events. */
  function listenIn(root: Node | Window): void {
    if (!isShadowRoot(root)) listenFirst(root, onEvent, signal);
    else for (const type of ['submit', 'formdata']) root.addEventListener(type, onEvent, { signal, capture: true });
  }

  function onEvent(event: Event): void {
    if (signal.aborted) return;
    if (event.type === 'formdata') forms.onFormData(event);
    else if (FIELD_EVENTS.includes(event.type)) {
      short.noteField(event);
      if (event.type === 'focusin') returned.retry();
    } else if (event.currentTarget === window) onPressEvent(event);
    else routePress(event);
  }

  async function wake(): Promise<void> {
    if (session.isAsleep) void session.report(false, true);
    await session.whenAnswered();
  }

  /** A click on the overlay, right where the control is, was meant for the control. */
  function noteCoveredClick({ clientX: x, clientY: y }: MouseEvent): void {
    const [gate] = session.gates;
    const box = gate?.editor.control?.getBoundingClientRect();
    const isOnControl = box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    if (isOnControl && gate?.view?.verdict?.kind === 'locked')
      void session.tell({ type: 'stopped', editorId: gate.editor.id });
  }

  function onPressEvent(event: Event): void {
    const isInside = event.currentTarget !== window;
    const isBlind = !event.isTrusted && !(event as MouseEvent).clientX;
    if (isInside ? !isBlind : isBlind && event.target && closedHosts.has(event.target)) return;
    if (session.isAnswered || isQuietSite || forms.isResending || !early.hold(event)) routePress(event);
  }

  /** A script can press in the very moment that an editor renders. */
  function mayPressNewEditor(event: Event): boolean {
    const { setup, gates } = session;
    const gate = gateOf(event) ?? gates.find(({ editor }) => !editor.scope);
    if (!setup || gate?.editor.control?.isConnected) return false;
    return !setup.page.isGeneric || setup.taught.length > 0 || showsTitle(event.target);
  }

  function routePress(event: Event): void {
    if (event.type === 'submit' && forms.isResending) {
      forms.onSubmit(event as SubmitEvent, true);
      return;
    }
    for (const gate of session.gates) gate.follow(event);
    if (display.owns(event)) {
      if (event.type === 'click') noteCoveredClick(event as MouseEvent);
      return;
    }
    const isFinal = event.type === 'click' || event.type === 'submit';
    if (isFinal && mayPressNewEditor(event)) session.scan();
    if (event.type === 'click' && session.gates.some(({ editor }) => editor.noteClick(event)))
      setTimeout(() => session.look(false), PANEL_MS + 50);
    const isPress =
      batches.handle(event) || reaction.dialog?.handle(event) || session.gates.some((gate) => gate.handle(event));
    if (!isPress) {
      writes.noteAct(event);
      short.handle(event);
    }
    if (event.type === 'submit' && !event.defaultPrevented) forms.onSubmit(event as SubmitEvent, isPress);
  }
  if (loader) loader.listener = onEvent;
  else listenIn(window);
  // Firefox names the frame that has the focus only afterwards.
  window.addEventListener('blur', () => setTimeout(() => short.noteBlur()), { signal });
  const onShow = ({ persisted }: PageTransitionEvent): void => {
    if (persisted) session.restore();
  };
  window.addEventListener('pageshow', onShow, { signal });
  if (!loader && mayBeWatched(location)) offerChannel(channel);
  for (const missed of loader?.missed?.splice(0) ?? []) short.catchUp(missed);
  if (loader) short.noteBlur();

  const takeNotice = (notice: Notice): Receipt | ReturnType<typeof fetchText> | boolean => {
    if (notice.type === 'put-back') return returned.take(notice);
    if (notice.type === 'read') return fetchText(notice.request);
    if (notice.type === 'recall') return session.giveBack(notice.editorId, notice.serial);
    if (notice.type === 'look') session.look(false, true);
    if (notice.type === 'view') {
      session.accept(notice.view);
      update();
    }
    return { documentId: session.documentId };
  };
  serve({ notice: handler<Notice, unknown>(unchecked, takeNotice) }, () => true);

  // After an update the new script arrives late. The old one, which can only ask the user, guards until this one can.
  const isLate = loader?.isLate ?? document.readyState !== 'loading';
  if (isLate) removeStaleSurfaces();
  const standDown = (): void => {
    if (isConnected()) return;
    display.show(undefined);
    reaction.stop();
    life.abort();
  };
  document.addEventListener(handover, standDown, { signal });
  void session.report(false).then(() => {
    if (isLate) document.dispatchEvent(new Event(handover));
    reportShownList(session);
  });
}
