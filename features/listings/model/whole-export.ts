// Part of an export would make every other item look unknown or withdrawn. Where its own data says so, it is refused.
import type { Encoding } from '../../../history/files/text';
import { ProblemError } from './problem';

/** How much of a text's beginning and end is searched for notes. */
const EDGE_BYTES = 4_000;

const PAGE_NOTE = /^(?:page|страница|стр\.)\s*(\d+)\s*(?:of|из|\/)\s*(\d+)$/i;
/** "Showing 1 to 50 of 900", and a count of rows. A bare "Total" is as often a sum of money. */
const COUNT_NOTE =
  /^(?:(?:showing|показан[оы])\s.*\s(?:of|из)|(?:total|всего|итого)\s+(?:rows|records|записей|строк|объявлений))[\s:]*(\d[\d\s,]*)/i;

/** What a report says about itself in a row of its own. */
export const isNote = (text: string): boolean => PAGE_NOTE.test(text) || COUNT_NOTE.test(text);

function requireAllNoted(lines: string[], count: number): void {
  const pages = lines.flatMap((line) => {
    const [, page, of] = PAGE_NOTE.exec(line) ?? [];
    return page ? { line, isFirst: page === '1', isLast: page === of } : [];
  });
  const hasAllPages = pages.some(({ isFirst }) => isFirst) && pages.some(({ isLast }) => isLast);
  if (pages[0] && !hasAllPages) throw new ProblemError('paged', pages[0].line);
  const larger = lines.find((line) => Number(COUNT_NOTE.exec(line)?.[1]?.replace(/\D/g, '')) > count);
  if (larger) throw new ProblemError('paged', larger.slice(0, 100));
}

/** The names under which APIs say that there is more, in lower case and without marks. */
const SIGNS: [name: RegExp, isPartial: (value: unknown, count: number) => boolean][] = [
  [/^x?(?:wp)?(?:total(?:count|items|results|records|elements)?|count)$/, (value, count) => Number(value) > count],
  [/^x?(?:wp)?(?:(?:current|last)?page|(?:total)?pages|pagecount)$/, (value) => Number(value) > 1],
  [/^offset$/, (value) => Number(value) > 0],
  [/^(?:has)?(?:more|next(?:page)?(?:url|href|link|cursor|token)?)$/, (value) => Boolean(value) && value !== 'false'],
];

/** The values that stand beside the list of items, such as `meta.total`. */
function valuesAround(envelope: object, depth = 0): [name: string, value: unknown][] {
  return Object.entries(envelope).flatMap(([name, value]): [string, unknown][] => {
    if (typeof value !== 'object') return [[name, value]];
    return value && !Array.isArray(value) && depth < 2 ? valuesAround(value, depth + 1) : [];
  });
}

function requireNoSign(values: [name: string, value: unknown][], count: number): void {
  for (const [name, value] of values) {
    const bare = name.toLowerCase().replace(/[^a-z]/g, '');
    if (!SIGNS.some(([sign, isPartial]) => sign.test(bare) && isPartial(value, count))) continue;
    // The next page's address can hold a token.
    throw new ProblemError('paged', /^(?:\d+|true)$/.test(String(value)) ? `${name}: ${value}` : name);
  }
}

export function requireWholeReply(headers: Headers, count: number): void {
  const values: [string, unknown][] = /rel="?next/.test(headers.get('link') ?? '') ? [['next', 'link']] : [];
  headers.forEach((value, name) => void values.push([name, value]));
  requireNoSign(values, count);
}

/** A program ends each row with a line break and gives each as many cells. A cut leaves a last one with neither. */
function endsInsideRow(tail: string, lastId: string): boolean {
  const [last = '', ...before] = tail
    .replace(/"[^"\r\n]*"/g, (cell) => cell.replace(/[,;|\t]/g, ''))
    .split(/\r\n?|\n/)
    .reverse()
    .slice(0, 6);
  if (!last.includes(lastId) || before.length < 2) return false;
  return [',', ';', '|', '\t'].some((separator) => {
    const [width = 0, ...others] = before.map((line) => line.split(separator).length);
    return others.every((each) => each === width) && last.split(separator).length < width;
  });
}

function parsed(text: string): object {
  try {
    return Object(JSON.parse(text));
  } catch {
    // One record a line.
    return {};
  }
}

/** `ids` has the id cell of each row that was read, and `notes` those cells that were notes instead. */
export async function requireWholeFile(file: Blob, ids: string[], notes: string[], encoding?: Encoding): Promise<void> {
  const textOf = async (part: Blob): Promise<string> => new TextDecoder(encoding).decode(await part.arrayBuffer());
  const [head, tail] = await Promise.all([textOf(file.slice(0, EDGE_BYTES)), textOf(file.slice(-EDGE_BYTES))]);
  if (/^\s*\{/.test(head)) return requireNoSign(valuesAround(parsed(await textOf(file))), ids.length);
  if (/^\s*\[/.test(head)) return;
  const isText = !head.startsWith('PK\x03\x04');
  const lines = isText
    ? `${head}\n${tail}`.split(/[\r\n]+/).map((line) => line.replace(/[";|\t]|,(?!\d{3})/g, ' ').trim())
    : [];
  requireAllNoted([...notes, ...lines], ids.length);
  const lastId = ids.at(-1);
  if (isText && lastId && !isNote(lines.at(-1) ?? '') && endsInsideRow(tail, lastId)) throw new ProblemError('cut-row');
}
