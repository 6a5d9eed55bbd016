import { BUTTONS } from './controls';
import { isElement, isVisible, shownText } from './dom';

const CAPTCHAS =
  '[class*="captcha" i], [id*="captcha" i], [class*="geetest"], [class*="verify" i], [id*="verify" i], iframe[src*="captcha" i], iframe[src*="challenge"], iframe[title*="captcha" i]';
const DIALOGS = `dialog[open], [role="dialog"], [role="alertdialog"], [class*="modal" i], [class*="dialog" i], ${CAPTCHAS}`;
const MESSAGES =
  '[role="alert"], [class*="toast" i], [class*="message" i], [class*="notice" i], [class*="notification" i], [class*="error" i]';

/** Bounds the work on a page that redraws everything. */
const MAX_CHANGES = 200;

export interface PageSignals {
  onDialog(dialog: Element, isCaptcha: boolean): void;
  onMessage(text: string): void;
}

export function shortText(element: Element): string {
  return shownText(element).trim().slice(0, 300);
}

const within = (element: Element, selector: string): Element[] => [
  ...(element.matches(selector) ? [element] : []),
  ...element.querySelectorAll(selector),
];

/** With its classes renamed, a dialog or a toast still floats. */
const floats = (element: Element): boolean => getComputedStyle(element).position === 'fixed';

/** Reports the dialogs and messages among what the page has changed. `parts` are the editor's own. */
export function readSignals(records: MutationRecord[], parts: (Element | undefined)[], signals: PageSignals): void {
  const nodes = records.flatMap(({ type, target, addedNodes }) => (type === 'attributes' ? [target] : [...addedNodes]));
  const changed = new Set(nodes.map((node) => (isElement(node) ? node : node.parentElement)));
  const asks = (each: Element): boolean =>
    within(each, `${BUTTONS}, iframe, input, canvas, ${CAPTCHAS}`).some(isVisible);

  for (const element of [...changed].slice(0, MAX_CHANGES)) {
    if (!element?.isConnected || parts.some((part) => part && element.contains(part))) continue;
    const floating = floats(element) ? [element] : [];
    const dialog = [...floating, ...within(element, DIALOGS)].find(asks);
    if (dialog) signals.onDialog(dialog, within(dialog, `${CAPTCHAS}, iframe`).length > 0);
    for (const message of [...floating, ...within(element, MESSAGES)]) {
      // A message that is still fading in has no opacity yet.
      const text = message.checkVisibility() && shortText(message);
      if (text) signals.onMessage(text);
    }
  }
}

export function isShowing(dialog: Element | undefined): boolean {
  return Boolean(dialog?.isConnected && [dialog, ...dialog.querySelectorAll('*')].slice(0, 50).some(isVisible));
}
