// A Chrome service worker has no DOMParser.
import { selectAll, selectOne } from 'css-select';
import type { AnyNode, Element } from 'domhandler';
import { removeElement, textContent } from 'domutils';
import { parseDocument as parseHtml } from 'htmlparser2';

export { parseHtml };

export function all(root: AnyNode, selector: string): Element[] {
  return selectAll<AnyNode, Element>(selector, root);
}

export function one(root: AnyNode, selector: string): Element | undefined {
  return selectOne<AnyNode, Element>(selector, root) ?? undefined;
}

export function text(node: AnyNode | undefined): string {
  return node ? textContent(node).trim() : '';
}

/** What a reader sees of some HTML. Indentation counts no more than tags do. */
export function proseOf(html: string): string {
  const root = parseHtml(html);
  for (const element of all(root, 'script, style, template')) removeElement(element);
  return textContent(root).replace(/\s+/g, ' ').trim();
}

/** The texts in a list's row other than its title, so that a title is never taken for a status. */
export function labels(row: Element, title: Element): string[] {
  const inTitle = new Set([title, ...all(title, '*')]);
  return [row, ...all(row, '*')]
    .filter((element) => !inTitle.has(element))
    .flatMap(({ children }) => children.filter(({ type }) => type === 'text').map(text))
    .filter(Boolean);
}
