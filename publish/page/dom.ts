import { browser } from 'wxt/browser';

export type Root = Document | ShadowRoot | Element;

/** Extensions may look into closed shadow roots: Firefox through a property, Chrome through an API. */
export function shadowOf(host: Element): ShadowRoot | null {
  if ('openOrClosedShadowRoot' in host) return host.openOrClosedShadowRoot as ShadowRoot | null;
  return browser.dom.openOrClosedShadowRoot(host as HTMLElement);
}

/** The document, the named shadow roots and the documents of same-origin frames, the enclosing one included. */
export function rootsOf(shadowHosts?: string): Root[] {
  const hosts = shadowHosts ? [...document.querySelectorAll(shadowHosts)] : [];
  const frames = [...document.querySelectorAll('iframe')];
  const outer = window.frameElement?.ownerDocument ?? null;
  return [document, ...hosts.map(shadowOf), ...frames.map((frame) => frame.contentDocument), outer].filter(
    (root) => root !== null,
  );
}

/** Decoys are transparent, tiny or parked off the screen. */
export function isVisible(element: Element): boolean {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  const box = element.getBoundingClientRect();
  const onPage = box.right > 0 && box.bottom > -5_000;
  return onPage && box.width > 2 && box.height > 2 && Number(getComputedStyle(element).opacity) > 0.05;
}

export function queryAll(roots: Root[], selectors: string[] = []): Element[] {
  return selectors.flatMap((selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]));
}

export function preferVisible(candidates: Element[]): Element | undefined {
  return candidates.find(isVisible) ?? candidates[0];
}

export function textOf(element: Element | undefined): string {
  const isField = element?.matches('input, textarea, select');
  return (isField ? (element as HTMLInputElement).value : element?.textContent) ?? '';
}

export function matchesAny(element: Element, selectors: string[] = []): boolean {
  return selectors.some((selector) => element.matches(selector));
}

export function matchAddress(patterns: string[] = []): RegExpExecArray | undefined {
  return patterns.map((pattern) => new RegExp(pattern).exec(location.href)).find((match) => match !== null);
}

export function isElement(target: EventTarget | null | undefined): target is Element {
  // `instanceof` fails for the elements of another frame.
  return (target as Node | null | undefined)?.nodeType === Node.ELEMENT_NODE;
}

/** Only what the user is shown, with its line breaks. */
export function shownText(element: Element): string {
  // biome-ignore lint/performance/useDomNodeTextContent: `textContent` has hidden text, and runs paragraphs together
  return (element as HTMLElement).innerText ?? '';
}
