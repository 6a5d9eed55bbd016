import { SaxesParser } from 'saxes';
import { requireSize } from '../../../history/files/text';
import { MAX_FEED_ADS, MAX_FEED_MB } from './limits';
import type { Ad, Feed, Span } from './model';
import { ProblemError, toProblem } from './problem';

/** An XML declaration up to its encoding, and that encoding. */
export const DECLARATION = /^(<\?xml[^>]*?encoding\s*=\s*["'])([^"']+)/;
const PIECE_BYTES = 1 << 19;

type Field = 'id' | 'avitoId' | 'title' | 'dateBegin' | 'dateEnd';
const FIELDS = new Map<string, Field>([
  ['Id', 'id'],
  ['AvitoId', 'avitoId'],
  ['Title', 'title'],
  ['DateBegin', 'dateBegin'],
  ['DateEnd', 'dateEnd'],
]);

/** A feed's text a piece at a time, so that a large one is never in memory whole and never blocks for long. */
export async function* textOf(file: Blob, onBytes?: (done: number) => void): AsyncGenerator<string> {
  // A byte order mark stays in front of the declaration and overrules it: an editor has saved the file as UTF-8.
  const head = new TextDecoder('latin1').decode(await file.slice(0, 200).arrayBuffer());
  const encoding = DECLARATION.exec(head)?.[2] ?? 'UTF-8';
  let decoder: TextDecoder | undefined;
  const decode = (bytes: ArrayBuffer, stream: boolean): string => {
    try {
      decoder ??= new TextDecoder(encoding, { fatal: true });
      return decoder.decode(bytes, { stream });
    } catch {
      throw new ProblemError('feed-encoding', encoding);
    }
  };
  const read = (from: number): Promise<ArrayBuffer> => file.slice(from, from + PIECE_BYTES).arrayBuffer();
  let next = read(0);
  for (let from = 0; from < file.size; from += PIECE_BYTES) {
    const to = Math.min(from + PIECE_BYTES, file.size);
    const bytes = await next;
    // The browser fetches the next piece while this one is parsed.
    next = read(to);
    yield decode(bytes, to < file.size);
    onBytes?.(to);
  }
}

/** The text of each span. They must be in order and apart. */
export async function* excerpts<Each extends Span>(file: Blob, spans: Each[]): AsyncGenerator<[Each, string]> {
  let [held, heldFrom, next] = ['', 0, 0];
  for await (const piece of textOf(file)) {
    held += piece;
    let span = spans[next];
    for (; span && span.end <= heldFrom + held.length; span = spans[++next]) {
      yield [span, held.slice(span.start - heldFrom, span.end - heldFrom)];
    }
    if (!span) return;
    const spent = Math.min(span.start - heldFrom, held.length);
    [held, heldFrom] = [held.slice(spent), heldFrom + spent];
  }
}

/**
 * The parser reads on past a bare "&" or an unclosed CDATA section, and complains far below. So the text since the
 * last sound markup is searched for one.
 */
async function brokenAt(file: Blob, since: Span & { line: number }, complaint: ProblemError): Promise<ProblemError> {
  for await (const [{ line }, text] of excerpts(file, [since])) {
    const found = /<!\[CDATA\[|<!--|&(?!#?\w+;)/.exec(text);
    if (!found) break;
    const at = line + text.slice(0, found.index).split(/\r\n?|\n/).length - 1;
    return found[0] === '&'
      ? new ProblemError('ampersand', at)
      : new ProblemError('xml', at, ...complaint.problem.values.slice(1));
  }
  return complaint;
}

/** Reads an Autoload feed whole, or throws: part of a feed would make the rest look dropped. */
export async function readFeed(file: Blob, onBytes?: (done: number) => void): Promise<Feed> {
  requireSize(file, MAX_FEED_MB);
  const parser = new SaxesParser();
  const ads: Ad[] = [];
  let finished: Ad[] = [];
  let ad: Ad | undefined;
  let field: Field | undefined;
  let [value, depth, closesAt] = ['', 0, 0];
  let [piece, pieceFrom, earlierBracket] = ['', 0, 0];

  // No "<" can stand inside a tag, so the last one read is where the tag began.
  const tagStart = (): number => {
    const at = piece.lastIndexOf('<', parser.position - pieceFrom - 1);
    return at < 0 ? earlierBracket : pieceFrom + at;
  };
  const sound = { start: 0, line: 1 };
  const markSound = (): void => {
    sound.start = parser.position;
    sound.line = parser.line;
  };
  const collect = (text: string): void => {
    if (field) value += text;
  };
  parser.on('error', ({ message }) => {
    throw new ProblemError('xml', parser.line, message.replace(/^\d+:\d+: /, ''));
  });
  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY')) throw new ProblemError('entities');
  });
  parser.on('text', collect);
  parser.on('cdata', (text) => {
    markSound();
    collect(text);
  });
  parser.on('comment', markSound);
  parser.on('opentag', ({ name }) => {
    markSound();
    depth++;
    if (depth === 1 && name !== 'Ads') throw new ProblemError('not-feed', name.slice(0, 100));
    if (depth === 2 && name === 'Ad') ad = { id: '', title: '', line: parser.line, start: tagStart(), end: 0 };
    if (depth === 3 && ad) field = FIELDS.get(name);
  });
  parser.on('closetag', () => {
    if (depth === 3 && ad && field) {
      ad[field] ||= value.trim();
      field = undefined;
      value = '';
    } else if (depth === 2 && ad) {
      ad.end = parser.position;
      finished.push(ad);
      ad = undefined;
    } else if (depth === 1) closesAt = tagStart();
    markSound();
    depth--;
  });

  try {
    for await (piece of textOf(file, onBytes)) {
      parser.write(piece);
      // A copy, since a substring keeps the whole piece that it was cut from in memory.
      for (const copy of structuredClone(finished)) ads.push(copy);
      finished = [];
      if (ads.length > MAX_FEED_ADS) throw new ProblemError('too-many-ads', MAX_FEED_ADS);
      if (piece.includes('<')) earlierBracket = pieceFrom + piece.lastIndexOf('<');
      pieceFrom += piece.length;
      piece = '';
    }
    parser.close();
  } catch (error) {
    if (toProblem(error).reason !== 'xml') throw error;
    const end = Math.min(parser.position, pieceFrom + piece.length, sound.start + PIECE_BYTES);
    throw await brokenAt(file, { ...sound, end }, error as ProblemError);
  }
  if (ads.length === 0) throw new ProblemError('no-ads');
  return { ads, closesAt };
}
