/* How often a page shows a text that was typed into a box, once the site has rendered it. */
import { lettersOf } from './letters';

/** Markup that leaves letters of its own in the source, and none on the page. */
const UNSHOWN = [
  /!\[[^\]\n]*\]\([^)\n]*\)/g,
  /\]\([^)\n]*\)/g,
  /^(?:```|~~~).*$/gm,
  /^\s*\d+[.)]\s/gm,
  /:[a-z_+-]{2,30}:/g,
  /<\/?[a-z][^<>\n]*>/gi,
  /\[\/?(?:[bius]|url|img|quote|code|color|size|list)(?:=[^\]\n]*)?\]/gi,
];

/** A shorter text can stand in any sentence by chance, so it must be all of a text node. */
export const MIN_SOUGHT_LETTERS = 20;
const PIECE_LENGTH = 10;
const PIECES = 12;

export function shownLetters(source: string): string {
  return lettersOf(UNSHOWN.reduce((text, markup) => text.replace(markup, ''), source)) || lettersOf(source);
}

/** `nodes` are the page's text nodes, outside its boxes and scripts. */
export function countCopies(nodes: string[], source: string): number {
  const sought = shownLetters(source);
  if (sought.length < MIN_SOUGHT_LETTERS) {
    // A chat puts the writer's name before the line.
    const isIt = (node: string): boolean =>
      [node, node.replace(/^[^:：]{1,40}[:：]/, '')].map(lettersOf).includes(sought);
    return sought === '' ? 0 : nodes.filter((node) => node.length < source.length + 200 && isIt(node)).length;
  }
  const letters = lettersOf(nodes.join(''));
  const occurrences = (text: string, piece: string): number => text.split(piece).length - 1;
  const step = Math.max(PIECE_LENGTH, Math.floor(sought.length / PIECES));
  const counts = Array.from({ length: Math.floor(sought.length / step) }, (_, at) => {
    const piece = sought.substr(at * step, PIECE_LENGTH);
    return Math.floor(occurrences(letters, piece) / occurrences(sought, piece));
  });
  // A site may reword a part, such as a mention or a bare link.
  return counts.sort((a, b) => a - b)[Math.floor(counts.length / 4)] ?? 0;
}
