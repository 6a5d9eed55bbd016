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

const UNSHOWN = 'script, style, template, noscript, textarea, [contenteditable="true"], .CodeMirror';

/**
 * What a page shows outside its boxes and scripts. With none of the text's words on it, there is no need to walk it.
 */
export function textNodesOf({ body }: Document, text: string): string[] {
  const words = text.match(/[\p{L}\p{N}]{1,12}|\p{Extended_Pictographic}/gu)?.slice(0, 12) ?? [];
  const all = body?.textContent ?? '';
  if (words.filter((word) => all.includes(word)).length * 2 < words.length) return [];
  // A walker's own filter would call back for every node of the page.
  const textsIn = (root: Node): Node[] => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const nodes: Node[] = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    return nodes;
  };
  const unshown = new Set([...body.querySelectorAll(UNSHOWN)].flatMap(textsIn));
  return textsIn(body).flatMap((node) => (unshown.has(node) ? [] : (node.nodeValue ?? '')));
}

/** Searching this many elements takes a tenth of a millisecond. */
const NEAR_ELEMENTS = 2_000;

/** A control's form and as much around it as can be searched inside a click. On most pages that is all of it. */
export function neighbourhoodOf(control: Element): Element {
  let near = (control as HTMLButtonElement).form ?? control.closest('form') ?? control;
  while (near.parentElement && !near.parentElement.getElementsByTagName('*').item(NEAR_ELEMENTS))
    near = near.parentElement;
  return near;
}

/** A page can give its window or document a `host` of its own, by naming an element so. */
export function isShadowRoot(root: Node | Window): root is ShadowRoot {
  return (root as Node).nodeType === Node.DOCUMENT_FRAGMENT_NODE;
}

/** The most that a card takes of the lower left corner. */
const CARD = { width: 380, height: 520 };

/** The corner for a card, where the usual one may hold this control. */
export function sideFor(control: Element | undefined): 'end' | undefined {
  const { left = Infinity, bottom = 0, width = 0 } = control?.getBoundingClientRect() ?? {};
  return width > 0 && left < CARD.width && bottom > innerHeight - CARD.height ? 'end' : undefined;
}

/** A script may remove its form as soon as it has submitted it, and a removed form cannot be sent. */
export function whileInPage(form: HTMLFormElement, send: () => void): void {
  const isRemoved = !form.isConnected;
  if (isRemoved) document.body.append(form);
  send();
  if (isRemoved) form.remove();
}
