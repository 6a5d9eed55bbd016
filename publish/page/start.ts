import { browser } from 'wxt/browser';
import { fetchText } from '../../core/http';
import { keyFor } from '../../locales/translate';
import type { Notice, Receipt } from '../model/messages';
import type { Aftermath } from './aftermath';
import { ChangeLog } from './changes';
import { createDisplay } from './display';
import { PANEL_MS } from './editor';
import { Gate } from './gate';
import { PRESS_EVENTS } from './gesture';
import { isConnected, send } from './link';
import { watchPage } from './page-watch';
import { scriptScope } from './scope';
import { Session } from './session';
import { reportShownList } from './shown-list';
import { removeStaleSurfaces } from './surface';

/** How long an editor may take to render before its parts count as missing. */
const SETTLE_MS = 2_500;
/** While the list is being read, the verdict is asked for again this often, in case the worker has died. */
const RECHECK_MS = 1_000;
/** A fault may pass, as when a long restore ends. */
const RECOVER_MS = 5_000;

/** Wires the guard into a frame. Its listeners go on first, at document start, ahead of the page's own. */
export function startGuard(): void {
  if (scriptScope.publishOnce?.isAlive()) return;
  const life = new AbortController();
  const { signal } = life;
  const { runtime } = browser;
  const handover = runtime.id;
  scriptScope.publishOnce = { isAlive: () => Boolean(runtime.id) };
  let timer: ReturnType<typeof setTimeout> | undefined;

  const session = new Session(() => gate.resolve());
  const log = new ChangeLog();
  let aftermath: Aftermath | undefined;
  const gate: Gate = new Gate(session, render, () => {
    log.presses++;
    log.start();
    display.showPressed();
  });
  const display = createDisplay(render, {
    async act(attemptId, action) {
      const answer = await send({ type: 'act', attemptId, action });
      return answer.ok ? undefined : display.words[keyFor('fault', answer.fault)];
    },
    publishAgain: () => void gate.publishAgain(),
    publishUnguarded: () => void gate.publishUnguarded(),
    close() {
      gate.stops = 0;
      if (session.fault) {
        log.stop();
        render();
      } else void session.tell({ type: 'dismiss' });
    },
  });
  const observe = watchPage(
    signal,
    (byUser) => {
      session.look(byUser);
      reportShownList(session);
    },
    (event) => event.type === 'input' && event.composedPath().includes(session.editor?.title as EventTarget),
    render,
  );

  function render(): void {
    if (signal.aborted) return;
    const { setup, view, arming, fault, editor, unrecorded } = session;
    aftermath ??= scriptScope.publishOnce?.late?.followPress(session, log, render);
    const midPress = gate.isMidPress();
    const settled = Date.now() >= (editor?.openedAt ?? 0) + SETTLE_MS;
    const { stops, mustPressAgain } = gate;
    const facts = {
      view,
      arming,
      fault,
      settled,
      midPress,
      stops,
      mustPressAgain,
      waiting: Boolean(gate.held),
      isCurrent: Boolean(session.verdict()),
    };
    display.show(
      setup && {
        ...facts,
        setup,
        unrecorded: Boolean(unrecorded),
        dialogShowing: aftermath?.isDialogShowing() === true,
      },
    );
    aftermath?.update(midPress);
    if (setup) observe(editor?.roots ?? [document]);
    for (const root of editor?.roots ?? []) if ('host' in root && root.mode === 'closed') listenInside(root);
    clearTimeout(timer);
    if (fault && editor && isConnected()) timer = setTimeout(() => session.look(false), RECOVER_MS);
    else if (view.verdict?.kind === 'checking') timer = setTimeout(() => session.sync(false, true), RECHECK_MS);
    else if (!settled) timer = setTimeout(render, SETTLE_MS - (Date.now() - (editor?.openedAt ?? 0)));
  }

  // A script's click has no position, so only a listener inside a closed shadow root can tell its buttons apart.
  const closedHosts = new WeakSet<EventTarget>();
  function listenInside(root: ShadowRoot): void {
    closedHosts.add(root.host);
    for (const type of PRESS_EVENTS) root.addEventListener(type, onPressEvent, { signal, capture: true });
  }

  const onPressEvent = (event: Event): void => {
    const isInside = event.currentTarget !== window;
    const isBlind = !event.isTrusted && !(event as MouseEvent).clientX;
    if (isInside ? !isBlind : isBlind && event.target && closedHosts.has(event.target)) return;
    gate.follow(event);
    if (event.type === 'click' && session.editor?.noteClick(event))
      setTimeout(() => session.look(false), PANEL_MS + 50);
    if (display.owns(event)) {
      if (event.type === 'click') gate.noteCoveredClick(event as MouseEvent);
    } else if (!aftermath?.handleDialog(event)) gate.handle(event);
  };
  for (const type of PRESS_EVENTS) window.addEventListener(type, onPressEvent, { signal, capture: true });

  window.addEventListener('pageshow', ({ persisted }) => persisted && session.restore(), { signal });

  runtime.onMessage.addListener((notice: Notice, _sender, reply: (value: unknown) => void) => {
    if (notice.type === 'read') {
      void fetchText(notice.request).then(reply);
      return true;
    }
    if (notice.type === 'view') session.accept(notice.view);
    if (notice.type === 'withdraw') session.withdraw(notice.serial);
    if (notice.type === 'greet') void session.greet(false);
    const receipt: Receipt = {
      press: session.unrecorded,
      draft: notice.type === 'withdraw' ? session.editor?.draft() : undefined,
    };
    reply(receipt);
    if (notice.type === 'view') gate.resolve();
    return false;
  });

  // After an update the new script arrives late. The old one, which can only ask the user, guards until this one can.
  const isLate = document.readyState !== 'loading';
  if (isLate) removeStaleSurfaces();
  const standDown = (): void => {
    if (isConnected()) return;
    display.show(undefined);
    log.stop();
    life.abort();
  };
  document.addEventListener(handover, standDown, { signal });
  void session.greet(true).then(() => {
    if (isLate) document.dispatchEvent(new Event(handover));
    render();
    reportShownList(session);
  });
}
