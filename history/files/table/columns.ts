import { FileError } from '../file-error';
import { MAX_IMPORT_ROWS } from '../limits';
import { plainWord } from '../text';

export interface Columns<Field extends string> {
  /** The headings that each field goes by, best first. */
  headings: Record<Field, string[]>;
  /** The field that a table must have, and that a plain list holds. */
  main: NoInfer<Field>;
}

export interface TableRow<Field extends string> {
  /** As a spreadsheet or an editor numbers it; in a JSON array, the item's place. */
  number: number;
  cells: Partial<Record<Field, string>>;
  /** Cells beyond the last heading: the row's columns have probably shifted. */
  surplus?: string;
}

export type Places<Field extends string> = [field: Field, index: number][];

/** Where each field stands among a row of headings. */
export function placesIn<Field extends string>(names: string[], { headings }: Columns<Field>): Places<Field> {
  const words = names.map(plainWord);
  return (Object.keys(headings) as Field[]).flatMap((field): Places<Field> => {
    const index = headings[field].map((heading) => words.indexOf(plainWord(heading))).find((at) => at >= 0);
    return index === undefined ? [] : [[field, index]];
  });
}

export function cellsAt<Field extends string>(
  places: Places<Field>,
  read: (index: number) => string,
): TableRow<Field>['cells'] {
  return Object.fromEntries(places.map(([field, index]) => [field, read(index).trim()])) as TableRow<Field>['cells'];
}

export function requireRowCount(count: number): void {
  if (count > MAX_IMPORT_ROWS) throw new FileError('too-many-rows', MAX_IMPORT_ROWS);
}

/** The lines that hold something, with their numbers. */
export function filledLines(text: string): { number: number; line: string }[] {
  const lines = text.split(/\r\n|\r|\n/).flatMap((line, at) => (line.trim() ? { number: at + 1, line } : []));
  requireRowCount(lines.length);
  return lines;
}
