import { TEXT_INPUT } from '../../core/page-description';
import { framedBoxes } from './boxes';
import { aimedAt, BUTTONS } from './controls';
import { textOf } from './dom';
import { swallow } from './gesture';

const all = (selector: string): Element[] => [...document.querySelectorAll(selector)];
const isWritten = (fields: Element[]): boolean => fields.some((each) => textOf(each).trim());

/**
 * A script can press before it is known how this page is to be read. Such a press waits, and is then judged like any
 * other.
 */
export class EarlyPresses {
  readonly #held: Event[] = [];

  /** Says whether it held the event. Nothing can be published from a page on which nothing is written. */
  hold(event: Event): boolean {
    if (event.type !== 'click' && event.type !== 'submit') return false;
    const path = aimedAt(event);
    const isButton = event.type === 'submit' || path.some((each) => each.matches(BUTTONS));
    const mayBeControl = isButton || (!event.isTrusted && !path.some((each) => each.matches('a[href], label, input')));
    const hasBody = (): boolean => isWritten([...all('textarea, [contenteditable="true"]'), ...framedBoxes()]);
    if (!mayBeControl || !hasBody() || !isWritten(all(`${TEXT_INPUT}, textarea`))) return false;
    swallow(event);
    this.#held.push(event);
    return true;
  }

  /** On a passive platform only what a script did is done again. */
  release(isPassive: boolean): void {
    for (const event of this.#held.splice(0)) {
      const { type, target, isTrusted } = event;
      if (isPassive && isTrusted) continue;
      if (type === 'click') target?.dispatchEvent(new PointerEvent(type, event));
      else HTMLFormElement.prototype.requestSubmit.call(target, (event as SubmitEvent).submitter);
    }
  }
}
