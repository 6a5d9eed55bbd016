import type { Verdict } from '../model/view';
import { isFinalControl, publishingElement } from './controls';
import type { Editor } from './editor';
import { Gesture, startsPress, swallow } from './gesture';
import { isConnected, send } from './link';
import type { Session } from './session';

/** Lets one press through, holds a press that has no verdict yet, and stops the rest. */
export class Gate {
  /** The press that went through. */
  passed?: Gesture;
  /** A press that waits for its verdict. */
  held?: Gesture;
  /** The last press that was stopped, kept in case the user wants it after all. */
  #refused?: Gesture;
  /** The page's own second submit, made after it cancelled the user's. */
  #resubmit?: Gesture;
  #heldRepeats = 0;
  #heldRevision?: number;
  #pressedIn?: Editor;
  #replaying?: string;
  stops = 0;
  mustPressAgain = false;
  /** The guard is at fault, and the user has let one press go without it. */
  #unguarded = false;

  constructor(
    private readonly session: Session,
    private readonly onChange: () => void,
    private readonly onPass: () => void,
  ) {}

  /** A press can end anywhere, on the overlay too. */
  follow(event: Event): void {
    for (const gesture of [this.passed, this.held, this.#refused]) if (gesture && !gesture.ended) gesture.follow(event);
  }

  handle(event: Event): void {
    if (event.type === this.#replaying) {
      this.#replaying = undefined;
      return;
    }
    const element = this.#publishingElement(event);
    if (!element) return;
    const stopping = [this.held, this.#refused].find((gesture) => gesture && !gesture.ended);
    if (stopping?.admits(event)) swallow(event);
    else if (this.held || !this.passed?.admits(event)) this.#judge(event, element);
  }

  #publishingElement(event: Event): Element | undefined {
    const { session } = this;
    // A script can press in the very moment that the editor renders.
    if (event.type === 'click' || event.type === 'submit') {
      if (!session.editor?.control?.isConnected) session.scan();
    }
    const { editor } = session;
    if (!editor || (session.view.idle && session.arming !== 'armed' && session.arming !== 'no-title')) return undefined;
    const element = publishingElement(event, editor.page, editor.control);
    return element && !editor.updates(element, session.hasPublished()) && !editor.isEarlierStep() ? element : undefined;
  }

  #judge(event: Event, element: Element): void {
    const { session } = this;
    if (!isConnected()) session.fault = 'disconnected';
    if (!this.held && startsPress(event)) this.#pressedIn = session.editor;
    // A script can change lines that CodeMirror does not draw.
    const revision = session.editor?.revision(!event.isTrusted && startsPress(event) && !this.held && !this.passed);
    const verdict = session.verdict(revision);
    if (verdict?.kind === 'update') return;
    const isFree =
      this.#unguarded || (!session.fault && !session.unrecorded && !this.held && verdict?.kind === 'ready');
    const isDisabled = element.matches(':disabled, [aria-disabled="true"]');
    if (isFree && (!startsPress(event) || (isDisabled && event.type !== 'submit'))) return;
    // An auto-repeating key is never a new press.
    const isPress = startsPress(event) && !(event as KeyboardEvent).repeat;
    const gesture = isPress ? new Gesture(event, element, () => this.resolve()) : undefined;
    if (gesture && isFree && (this.#unguarded || (verdict?.kind === 'ready' && verdict.permit))) {
      this.#pass(gesture, verdict);
      return;
    }
    swallow(event);
    if (!gesture) {
      if (event.type === 'keydown') event.preventDefault();
    } else if (this.held) {
      if (event.type === 'click') this.#heldRepeats++;
    } else {
      const cancelled = this.passed?.byPerson && this.passed.events.at(-1)?.defaultPrevented;
      if (cancelled && !gesture.byPerson) this.#resubmit = gesture;
      this.held = gesture;
      this.#heldRevision = revision;
      this.resolve();
    }
  }

  #pass(gesture: Gesture, verdict: Verdict | undefined): void {
    const { session } = this;
    const draft = session.editor?.draft();
    if (!this.#unguarded && draft && verdict?.kind === 'ready' && verdict.permit) session.press(verdict.permit, draft);
    session.editor?.notePress(gesture.element);
    this.passed = gesture;
    this.#refused = undefined;
    this.#unguarded = false;
    this.mustPressAgain = false;
    this.stops = 0;
    this.onPass();
  }

  /** Sends on a press that was held. On a passive platform the user has to press again. */
  #release(gesture: Gesture, verdict: Verdict | undefined): void {
    const { setup, editor } = this.session;
    const element = gesture.element.isConnected ? gesture.element : editor?.control;
    const isReachable = element && editor && isFinalControl(element, editor.page);
    const isClicked = gesture.ended || gesture.events.some(({ type }) => type === 'click' || type === 'submit');
    if (!isReachable || (setup?.passive && isClicked)) {
      this.mustPressAgain = true;
      return;
    }
    if (verdict?.kind === 'update') this.passed = gesture;
    else this.#pass(gesture, verdict);
    // The overlay must be out of the way first.
    this.onChange();
    if (setup?.passive) return;
    gesture.replay(element, (type) => {
      this.#replaying = type;
    });
    this.#replaying = undefined;
  }

  /** Decides the held press, if its verdict is in. Runs whenever anything changes. */
  resolve(): void {
    const { session, held, passed } = this;
    const state = session.view.result?.state;
    if (passed?.ended && !session.unrecorded && state !== 'submitting') {
      this.passed = undefined;
      if (state === 'not-sent') this.held ??= this.#resubmit;
      this.#resubmit = undefined;
      if (this.held !== held) {
        this.resolve();
        return;
      }
    }
    if (held) this.#decide(held);
    this.onChange();
  }

  #decide(held: Gesture): void {
    const { session } = this;
    // A press must never be sent on to another draft.
    if (session.editor !== this.#pressedIn) {
      this.held = undefined;
      return;
    }
    // A page whose body never stops changing must not keep the press waiting.
    const verdict = session.verdict(this.#heldRevision);
    const isStopped = session.fault || session.unrecorded || /locked|duplicate|preflight/.test(verdict?.kind ?? '');
    const isAllowed = verdict?.kind === 'update' || (verdict?.kind === 'ready' && verdict.permit);
    if (!isStopped && !isAllowed) {
      if (verdict?.kind !== 'checking' && !session.view.idle) void session.sync(true, true);
      return;
    }
    this.held = undefined;
    this.#heldRevision = undefined;
    if (isStopped) {
      this.#refused = held;
      this.stops++;
    } else this.#release(held, verdict);
    const repeats = this.#heldRepeats + (isStopped ? 1 : 0);
    this.#heldRepeats = 0;
    if (!session.fault) for (let count = 0; count < repeats; count++) void session.tell({ type: 'stopped' });
  }

  /** A click on the overlay, right where the control is, was meant for the control. */
  noteCoveredClick({ clientX: x, clientY: y }: MouseEvent): void {
    const box = this.session.editor?.control?.getBoundingClientRect();
    const isOnControl = box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    if (isOnControl && this.session.view.verdict?.kind === 'locked') void this.session.tell({ type: 'stopped' });
  }

  isMidPress(): boolean {
    return this.passed?.ended === false || this.#refused?.ended === false;
  }

  /** The user wants the stopped press after all. */
  async publishAgain(): Promise<void> {
    const refused = this.#refused;
    await this.session.tell({ type: 'override' });
    this.stops = 0;
    this.held ??= refused;
    this.resolve();
  }

  async publishUnguarded(): Promise<void> {
    const refused = this.#refused;
    await send({ type: 'bypass' });
    this.#unguarded = true;
    this.stops = 0;
    if (refused) this.#release(refused, undefined);
    this.onChange();
  }
}
