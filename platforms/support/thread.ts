/* Reading a short post back by its text. */
import type { AnyNode, Element } from 'domhandler';
import { removeElement } from 'domutils';
import { ERROR_WORDING } from '../../core/wording';
import { all, one, parseHtml, text } from './html';

const UNSHOWN = 'head, script, style, template, noscript, textarea, [contenteditable="true"]';
const EXPIRED = new RegExp(`${ERROR_WORDING}|token|csrf|expired|[过過]期|истек`, 'i');
/** A page with more to say than this is the site's own, and no dead end. */
const MAX_DEAD_END_LENGTH = 1_500;

function shownPart(html: string): AnyNode {
  const root = parseHtml(html);
  for (const element of all(root, UNSHOWN)) removeElement(element);
  return root;
}

function textNodesOf(node: AnyNode): string[] {
  if (node.type === 'text') return [node.data];
  return 'children' in node ? node.children.flatMap(textNodesOf) : [];
}

/** The text nodes of a page, and of the item that its address points at. */
export function readThreadPage(html: string, address: string): { nodes: string[]; pointedAt?: string[] } {
  const root = shownPart(html);
  const { hash } = new URL(address);
  const isPointedAt = ({ attribs }: Element): boolean => `#${attribs.id ?? attribs.name}` === hash;
  const item = hash ? all(root, '[id], a[name]').find(isPointedAt) : undefined;
  return { nodes: textNodesOf(root), pointedAt: item && textNodesOf(item) };
}

/** A small page that asks to sign in or speaks of an error. It only makes the guard keep the text, and look. */
export function isDeadEnd(html: string): boolean {
  const root = shownPart(html);
  const words = text(root).replace(/\s+/g, ' ');
  return words.length < MAX_DEAD_END_LENGTH && (EXPIRED.test(words) || one(root, '[type="password"]') !== undefined);
}
