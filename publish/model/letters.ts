/* Texts compared by their letters alone, which are what survives HTML, Markdown and JSON. */

export interface DraftText {
  title: string;
  bodies: string[];
}

export const PIECE_LENGTH = 8;
const PIECES = 12;

export function lettersOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{Extended_Pictographic}]+/gu, '');
}

/** Markup breaks a text up, so it is sought in pieces, spread over its length. */
export function isMostlyIn(letters: string, body: string): boolean {
  if (letters.includes(body)) return true;
  const step = Math.max(PIECE_LENGTH, Math.floor(body.length / PIECES));
  const pieces = Array.from({ length: Math.floor(body.length / step) }, (_, at) =>
    body.substr(at * step, PIECE_LENGTH),
  );
  return pieces.length > 1 && pieces.filter((piece) => letters.includes(piece)).length * 2 >= pieces.length;
}

export function toDraftText(title: string, bodies: string[]): DraftText {
  return { title: lettersOf(title), bodies: bodies.map(lettersOf).filter(Boolean) };
}

/** Whether something is written, and neither the title nor the body is the earlier one or a correction of it. */
export function isOtherText({ title, bodies }: DraftText, earlier: DraftText): boolean {
  const letters = bodies.join('');
  const isBodyKept =
    earlier.bodies.length === 0 ? letters === '' : earlier.bodies.some((body) => isMostlyIn(letters, body));
  return title + letters !== '' && (title === '' || title !== earlier.title) && !isBodyKept;
}
