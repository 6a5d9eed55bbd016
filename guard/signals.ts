import { BUTTONS } from './controls';
import { isElement, isVisible } from './dom';

const CAPTCHAS =
  '[class*="captcha" i], [id*="captcha" i], [class*="geetest"], [class*="verify" i], [id*="verify" i], iframe[src*="captcha" i], iframe[src*="challenge"], iframe[title*="captcha" i]';
const DIALOGS = `dialog[open], [role="dialog"], [role="alertdialog"], [class*="modal" i], [class*="dialog" i], ${CAPTCHAS}`;
const MESSAGES =
  '[role="alert"], [class*="toast" i], [class*="message" i], [class*="notice" i], [class*="notification" i], [class*="error" i]';

export interface PageSignals {
  onDialog(dialog: Element, isCaptcha: boolean): void;
  onMessage(text: string): void;
  onChange(): void;
}

export function shortText(element: Element): string {
  // biome-ignore lint/performance/useDomNodeTextContent: only the text that the user is shown counts
  return ((element as HTMLElement).innerText ?? '').trim().slice(0, 300);
}

const within = (element: Element, selector: string): Element[] => [
  ...(element.matches(selector) ? [element] : []),
  ...element.querySelectorAll(selector),
];

/** With its classes renamed, a dialog or a toast still floats. */
const floats = (element: Element): boolean => getComputedStyle(element).position === 'fixed';

/** Reports the dialogs and messages that appear after a press. `parts` are the editor's own. */
export function watchSignals(parts: (Element | undefined)[], signals: PageSignals): () => void {
  const changed = new Set<Element>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const inspect = (element: Element): void => {
    if (!element.isConnected || parts.some((part) => part && element.contains(part))) return;
    const floating = floats(element) ? [element] : [];
    const asks = (each: Element): boolean =>
      within(each, `${BUTTONS}, iframe, input, canvas, ${CAPTCHAS}`).some(isVisible);
    const dialog = [...floating, ...within(element, DIALOGS)].find(asks);
    if (dialog) signals.onDialog(dialog, within(dialog, `${CAPTCHAS}, iframe`).length > 0);
    for (const message of [...floating, ...within(element, MESSAGES)]) {
      // A message that is still fading in has no opacity yet.
      const text = message.checkVisibility() && shortText(message);
      if (text) signals.onMessage(text);
    }
  };

  const observer = new MutationObserver((records) => {
    for (const { target, addedNodes, type } of records) {
      const nodes = type === 'attributes' ? [target] : [...addedNodes];
      for (const node of nodes) {
        const element = isElement(node) ? node : node.parentElement;
        if (element && element.parentNode !== document.documentElement) changed.add(element);
      }
    }
    timer ??= setTimeout(() => {
      timer = undefined;
      const batch = [...changed].slice(0, 200);
      changed.clear();
      batch.forEach(inspect);
      signals.onChange();
    }, 60);
  });
  observer.observe(document, { subtree: true, childList: true, attributeFilter: ['class', 'style', 'open', 'hidden'] });
  return () => {
    observer.disconnect();
    clearTimeout(timer);
  };
}

export function isShowing(dialog: Element | undefined): boolean {
  return Boolean(dialog?.isConnected && [dialog, ...dialog.querySelectorAll('*')].slice(0, 50).some(isVisible));
}
