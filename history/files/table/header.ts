/* Finds the headings of a table, and what its columns hold. What is not evident is left for the user to say. */
import { type Columns, cellsUnder, most, type Places, placesIn } from './columns';

/** How far down a header may stand, below titles and notes. */
export const HEADER_ROWS = 20;
/** How many rows a table is judged by. */
export const TOP_ROWS = 60;

export interface Header<Field extends string> {
  /** Counted from 1, and 0 for none. */
  row: number;
  places: Places<Field>;
}

const filled = (row: string[]): string[] => row.filter((cell) => cell.trim());

export const filledRows = (rows: string[][]): string[][] => rows.filter((row) => filled(row).length > 0);

/** A title such as "Name, Date, and Place" reads like headings. Only the rows below tell that it is none. */
export function isBorneOut<Field extends string>(
  top: string[][],
  { row, places }: Header<Field>,
  { looks }: Columns<Field>,
): boolean {
  const [names = [], ...below] = filledRows(top.slice(row - 1));
  if (places.length === filled(names).length && filledRows(top.slice(0, row)).length === 1) return true;
  if (!most(below, (cells) => cells.length > 1)) return false;
  const evidence = places.flatMap(([field, at]) => {
    const test = looks?.[field];
    return test ? cellsUnder(below, at).map(test) : [];
  });
  return evidence.length === 0 || evidence.includes(true) || names.every((name) => !name.trim().includes(' '));
}

/** The rows near the top that name the main field. */
export function namedHeaders<Field extends string>(top: string[][], columns: Columns<Field>): Header<Field>[] {
  return top
    .slice(0, HEADER_ROWS)
    .map((names, index) => ({ row: index + 1, places: placesIn(names, columns, top.slice(index + 1)) }))
    .filter(({ places }) => places.some(([field]) => field === columns.main));
}

export function bestFirst(a: Header<string>, b: Header<string>): number {
  return b.places.length - a.places.length || a.row - b.row;
}

/** The fields that headings name, and then those that one column alone looks like. */
export function placesUnder<Field extends string>(
  top: string[][],
  row: number,
  columns: Columns<Field>,
): Places<Field> {
  const below = top.slice(row);
  const places = placesIn(top[row - 1] ?? [], columns, below);
  if (!columns.looks || places.some(([field]) => field === columns.main)) return places;
  const free = Array.from({ length: Math.max(0, ...below.map(({ length }) => length)) }, (_, at) => at).filter(
    (at) => cellsUnder(below, at).length > 0 && !places.some(([, taken]) => taken === at),
  );
  const looking = (test: (cell: string) => boolean): number[] => free.filter((at) => most(cellsUnder(below, at), test));
  const explained = looking((cell) => /^[\d\s.,%]+$/.test(cell));
  for (const [field, test] of Object.entries(columns.looks) as [Field, (cell: string) => boolean][]) {
    const [only, ...others] = looking(test);
    if (only === undefined) continue;
    explained.push(only, ...others);
    if (others.length === 0 && !places.some(([taken]) => taken === field)) places.push([field, only]);
  }
  const [text, other] = free.filter((at) => !explained.includes(at));
  // With nothing but text, the first row may as well be a heading as a title.
  return text === undefined || other !== undefined || places.length === 0 ? places : [[columns.main, text], ...places];
}

/** For a table with no known heading of the main field. Its first full row is the header, unless it holds values. */
export function guessHeader<Field extends string>(top: string[][], columns: Columns<Field>): Header<Field> {
  const widths = top.slice(0, HEADER_ROWS).map((cells) => filled(cells).length);
  const first = widths.findIndex((width) => width * 2 > Math.max(...widths));
  const tests = Object.values(columns.looks ?? {}) as ((cell: string) => boolean)[];
  const unnamed = filled(top[first] ?? []).filter((cell) => placesIn([cell], columns).length === 0);
  const holdsValues = unnamed.some((cell) => tests.some((test) => test(cell.trim())));
  // To take a lone column's first title for a heading would lose it.
  const row = holdsValues || Math.max(...widths) === 1 ? 0 : first + 1;
  return { row, places: placesUnder(top, row, columns) };
}
