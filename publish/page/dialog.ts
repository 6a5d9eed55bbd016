import { SILENCE_MS } from '../../core/limits';
import { TEXT_INPUT } from '../../core/page-description';
import type { PageMessageOf } from '../model/messages';
import { aimedAt, BUTTONS } from './controls';
import { isVisible, textOf } from './dom';
import { Gesture, startsPress, swallow } from './gesture';
import type { Session } from './session';
import { isShowing } from './signals';

/** A way out of a dialog is never stopped. */
const CANCEL =
  /^\s*(?:取\s*消|返回|[关關][闭閉]|否|cancel|close|no|back|отмена|отменить|закрыть|нет|назад|[×✕x])?\s*$/i;

/** A dialog that the page showed after a press. */
export class Dialog {
  #answer?: { gesture: Gesture; at: number; finishesPress: boolean };

  constructor(
    private readonly session: Session,
    private readonly element: Element,
    private readonly isCaptcha: boolean,
  ) {}

  get isShowing(): boolean {
    return isShowing(this.element);
  }

  /** Whether something that has just appeared is only a part of this one. */
  covers(element: Element, isCaptcha: boolean): boolean {
    return this.element.contains(element) && this.isShowing && this.isCaptcha >= isCaptcha;
  }

  /** What it asks for, if it still does. A challenge is one whose answer the editor's own form will not show. */
  question(): PageMessageOf<'asked'>['shows'] | undefined {
    if (this.#answer || !this.isShowing) return undefined;
    const shown = (selector: string): Element[] => [...this.element.querySelectorAll(selector)].filter(isVisible);
    const fields = shown(`:is(${TEXT_INPUT}, [type="password"], [type="number"], [type="tel"]):read-write`);
    if (
      shown('iframe, canvas').length > 0 ||
      fields.some((field) => textOf(field) !== (field as HTMLInputElement).defaultValue)
    )
      return 'challenge';
    return fields.length > 0 ? 'control' : 'dialog';
  }

  /**
   * Its button finishes the press, so it too goes through once. Says whether the event was of that button.
   * Where the writes are watched, a second one is stopped as it leaves, and no button has to be guessed at.
   */
  handle(event: Event): boolean {
    const { session } = this;
    if (this.isCaptcha || session.setup?.page.isGeneric || !event.composedPath().includes(this.element)) return false;
    const button = aimedAt(event).find((element) => element.matches(BUTTONS));
    if (!button || CANCEL.test(textOf(button)) || (event as KeyboardEvent).key === 'Tab') return false;
    const earlier = this.#answer?.gesture.element === button ? this.#answer : undefined;
    if (earlier?.gesture.admits(event)) return earlier.finishesPress;

    const [gate] = session.gates;
    const verdict = gate?.view?.verdict;
    const result = session.shownResult()?.attempt;
    const blocker =
      verdict?.kind === 'locked'
        ? verdict.attempt.id
        : verdict?.kind === 'duplicate' && (verdict.post.attemptId ?? true);
    const isRepeat = earlier && (performance.now() < earlier.at + SILENCE_MS || Boolean(blocker && result?.request));
    // Another tab may have published while the dialog stood open.
    if (isRepeat || (blocker && result && blocker !== result.id)) {
      swallow(event);
      if (event.type === 'click') void session.tell({ type: 'stopped', editorId: gate?.editor.id });
      return true;
    }
    // Once the request has left, a button that reads like the final control is a new press for the gate to judge, even
    // if the result has been closed.
    const finishesPress = !(result ?? session.resultOf(gate?.attemptId)?.attempt)?.request;
    if (startsPress(event))
      this.#answer = { gesture: new Gesture(event, button, session.onChange), at: performance.now(), finishesPress };
    return finishesPress;
  }
}
