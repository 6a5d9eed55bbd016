import { STAGES } from './events';

/** A tap's click can trail its pointerup. */
const CLICK_GRACE_MS = 60;
/** A dialog of the browser's can eat the event that would end a press. */
const LONGEST_PRESS_MS = 3_000;

export function startsPress({ type }: Event): boolean {
  return /down$|^touchstart|^click|^submit/.test(type);
}

export function swallow(event: Event): void {
  event.stopImmediatePropagation();
  // Cancelling an earlier event would also cancel the click that tells us that the press was meant.
  if (event.type === 'click' || event.type === 'submit') event.preventDefault();
}

/** One press: each of its events passes once, in order. */
export class Gesture {
  readonly events: Event[] = [];
  readonly byPerson: boolean;
  /** The finger or key is up, so an overlay can no longer get between the press and its click. */
  ended = false;

  constructor(
    first: Event,
    readonly element: Element,
    private readonly onEnd: () => void,
  ) {
    this.byPerson = first.isTrusted && first.type !== 'submit';
    this.events.push(first);
    this.follow(first);
    this.#endIn(this.byPerson ? LONGEST_PRESS_MS : 0);
  }

  #endIn(delay: number): void {
    setTimeout(() => {
      if (this.ended) return;
      this.ended = true;
      this.onEnd();
    }, delay);
  }

  /** Sees every event, wherever it is aimed, to learn when the press is over. */
  follow({ type }: Event): void {
    if (type === 'click' || type === 'submit') this.#endIn(0);
    else if (/up$|cancel$/.test(type)) this.#endIn(CLICK_GRACE_MS);
  }

  admits(event: Event): boolean {
    const stage = STAGES[event.type] ?? -1;
    const reached = STAGES[this.events.at(-1)?.type ?? ''] ?? 0;
    // A tap's mouse events follow its touch events.
    const isTapEcho = event.type === 'mousedown' && this.events.at(-1)?.type === 'touchend';
    if (stage <= reached && !isTapEcho) return false;
    this.events.push(event);
    return true;
  }

  /** Sends the held events on. `announce` is told of each just before, so that it is let through. */
  replay(fallback: Element, announce: (type: string) => void): void {
    for (const event of [...this.events]) {
      const aimed = event.target as Element | null;
      const target = aimed?.isConnected && this.element.contains(aimed) ? aimed : fallback;
      announce(event.type);
      if (event.type === 'submit') (aimed as HTMLFormElement).requestSubmit((event as SubmitEvent).submitter);
      else if (event.type.startsWith('key')) (aimed ?? target).dispatchEvent(new KeyboardEvent(event.type, event));
      else if (!event.type.startsWith('touch')) target.dispatchEvent(new PointerEvent(event.type, event));
    }
  }
}
