/* A list with one value on each line. */
import { type Columns, cellsAt, placesIn, requireRowCount, type TableRow } from './columns';

/** A line, or a cell of several lines, which a spreadsheet copies in quotation marks. */
const ITEM = /"((?:[^"\r\n]|"")*[\r\n](?:[^"]|""){0,1000})"(?:\r\n|\r|\n|$)|([^\r\n]*)(?:\r\n|\r|\n|$)/g;
const BULLET = /^(?:[-*]\s|[•·●])\s*/;
const NUMBER = /^[(（]?(\d+)[.．)）、]\s*/;

/** Bullets and numbers are a list's own only where every line has one, and the numbers run on. */
function markerOf(lines: string[]): RegExp | undefined {
  if (lines.length < 2) return undefined;
  if (lines.every((line) => BULLET.test(line))) return BULLET;
  const [first = 0, second = 0, ...rest] = lines.map((line) => Number(NUMBER.exec(line)?.[1]));
  const step = second - first;
  const runsOn = Math.abs(step) === 1 && rest.every((number, at) => number === second + step * (at + 1));
  const areVersions = lines.every((line) => /^\d+\.\d/.test(line));
  return runsOn && !areVersions ? NUMBER : undefined;
}

export function readList<Field extends string>(text: string, columns: Columns<Field>): TableRow<Field>[] {
  const items = Array.from(text.matchAll(ITEM), ([, quoted, plain = ''], at) => ({
    number: at + 1,
    line: (quoted?.replaceAll('""', '"') ?? plain).trim(),
  })).filter(({ line }) => line);
  const [first = '', ...rest] = items.map(({ line }) => line);
  // Further down, "Title" is a title, and the lines above it must not be dropped.
  const isHeaded =
    placesIn([first], columns).some(([field]) => field === columns.main) || (/[:：]$/.test(first) && markerOf(rest));
  if (isHeaded) items.shift();
  requireRowCount(items.length);
  const marker = markerOf(isHeaded ? rest : [first, ...rest]);
  return items.map(({ number, line }) => {
    const value = marker ? line.replace(marker, '') : line;
    return { number, cells: cellsAt([[columns.main, 0]], () => value), surplus: value.split('\t')[1] };
  });
}

export function isMarkedList(text: string): boolean {
  const lines = text.slice(0, 50_000).split(/[\r\n]+/, 20);
  const marker = markerOf(lines.map((line) => line.trim()).filter(Boolean));
  return marker !== undefined && lines.every((line) => !line.trim().replace(marker, '').includes('\t'));
}
