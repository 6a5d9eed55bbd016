/*
 * The loader of a site that is not built in. It loads the guard when somebody writes in a box, or presses something
 * while one holds text. That press goes on as it is and is noted for the guard. Only its writes wait.
 */
import { mayBeWatched } from '../model/watched';
import { boxAt, boxesFor, boxesIn, boxText, framedBoxes, innermost, takesPosts } from '../page/boxes';
import { offerChannel, tellWatcher } from '../page/channel';
import { PRESSABLE } from '../page/controls';
import { textNodesOf, whileInPage } from '../page/dom';
import { FIELD_EVENTS } from '../page/events';
import { swallow } from '../page/gesture';
import { type Held, type Loader, type MissedEvent, scriptScope } from '../page/scope';
import { startLoader } from './loader';

/** The text of a box, if it may be a post. */
function postIn(box: Element): string | undefined {
  const text = boxText(box);
  return text.trim() && takesPosts(box) ? text : undefined;
}

/** `holds` may keep an event for the guard instead. */
export function startBoxLoader(holds?: (event: Event) => boolean): Loader | undefined {
  const loader = startLoader(take);
  if (!loader) return undefined;
  const channel = document.createElement('span');
  const missed: MissedEvent[] = [];
  const visited = new WeakSet<Element>();
  /** Set while writes wait: how to send each form that does. */
  let forms: Map<HTMLFormElement, () => void> | undefined;
  let isResending = false;
  const isOwnWork = (): boolean => !scriptScope.publishOnce && !isResending && loader.isAlive();

  function note(event: Event, boxes: [Element, Held][]): void {
    // An event forgets its path once it is over.
    const path = event.composedPath();
    missed.push({ event: Object.assign(event, { composedPath: () => path }), boxes: new Map(boxes) });
  }

  function resume(): void {
    const held = forms ?? [];
    forms = undefined;
    removeEventListener('beforeunload', resume);
    tellWatcher(channel, { type: 'resume' });
    isResending = true;
    for (const [form, send] of held) whileInPage(form, send);
    isResending = false;
  }

  /** Says whether a box holds text, so that writes now wait. */
  function notePress(event: Event, near: Element): boolean {
    const filled = boxesFor(near).flatMap((box): [Element, Held][] => {
      const text = postIn(box);
      return text ? [[box, { text, html: box.innerHTML, shown: textNodesOf(document, text) }]] : [];
    });
    if (filled.length === 0) return forms !== undefined;
    note(event, filled);
    if (forms) return true;
    forms = new Map();
    tellWatcher(channel, { type: 'pause' });
    // A page that leaves at once must not take its write along.
    addEventListener('beforeunload', resume);
    void loader?.load().then(resume);
    return true;
  }

  function take(event: Event): void {
    const { type, key, ctrlKey, metaKey, altKey } = event as KeyboardEvent;
    const isField = FIELD_EVENTS.includes(type);
    const mayPress = /^(?:pointerdown|keydown|click|submit)$/.test(type);
    const target = (isField || mayPress) && isOwnWork() && !holds?.(event) && innermost(event);
    if (!target) return;
    const box = boxAt(target);
    const root = target.getRootNode();
    if (isField) {
      if (!box) return;
      const isWritten = type.endsWith('input') && takesPosts(box);
      if (isWritten || !visited.has(box)) note(event, [[box, { text: boxText(box) }]]);
      visited.add(box);
      if (isWritten) void loader?.load();
    } else if (type === 'submit') {
      const [form, { submitter }] = [event.target as HTMLFormElement, event as SubmitEvent];
      if (!notePress(event, form) || !event.isTrusted || !form.matches('[method="post" i]')) return;
      swallow(event);
      forms?.set(form, () =>
        HTMLFormElement.prototype.requestSubmit.call(form, submitter?.isConnected ? submitter : null),
      );
    } else if (box ? key === 'Enter' || ctrlKey || metaKey || altKey : loader?.isAsked || target.closest(PRESSABLE)) {
      // A shadow root keeps its forms' events to itself.
      if (notePress(event, target) && root !== document) root.addEventListener('submit', take, true);
    }
  }

  // The watcher asks before `form.submit()`.
  channel.addEventListener('form', (event) => {
    const form = (event as MouseEvent).relatedTarget as HTMLFormElement;
    if (!isOwnWork() || !form.matches('[method="post" i]')) return;
    if ((!forms && !boxesIn(form).some(postIn)) || !notePress(event, form)) return;
    event.preventDefault();
    const asked = new MouseEvent('form', { relatedTarget: form, cancelable: true });
    forms?.set(form, () => channel.dispatchEvent(asked) && HTMLFormElement.prototype.submit.call(form));
  });
  // An editor in a frame keeps all of its events. Firefox names the frame that has the focus only afterwards.
  addEventListener('blur', () =>
    setTimeout(() => framedBoxes().some((box) => box.ownerDocument.hasFocus()) && loader.load()),
  );
  if (mayBeWatched(location)) offerChannel(channel);
  return Object.assign(loader, { channel, missed });
}
