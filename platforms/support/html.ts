// A Chrome service worker has no DOMParser.
import { selectAll, selectOne } from 'css-select';
import type { AnyNode, Element } from 'domhandler';
import { textContent } from 'domutils';

export { parseDocument as parseHtml } from 'htmlparser2';

export function all(root: AnyNode, selector: string): Element[] {
  return selectAll<AnyNode, Element>(selector, root);
}

export function one(root: AnyNode, selector: string): Element | undefined {
  return selectOne<AnyNode, Element>(selector, root) ?? undefined;
}

export function text(node: AnyNode | undefined): string {
  return node ? textContent(node).trim() : '';
}

/** The texts in a list's row other than its title, so that a title is never taken for a status. */
export function labels(row: Element, title: Element): string[] {
  const inTitle = new Set([title, ...all(title, '*')]);
  return [row, ...all(row, '*')]
    .filter((element) => !inTitle.has(element))
    .flatMap(({ children }) => children.filter(({ type }) => type === 'text').map(text))
    .filter(Boolean);
}
