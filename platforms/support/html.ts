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
