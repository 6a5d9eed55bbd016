import { FileError } from '../file-error';
import { MAX_IMPORT_ROWS } from '../limits';
import { plainWord } from '../text';
import type { ColumnChoice, Layout } from './choice';

export interface Columns<Field extends string> {
  /** The headings that each field goes by, best first. */
  headings: Record<Field, string[]>;
  /** The field that a table must have, and that a plain list holds. */
  main: NoInfer<Field>;
  /** Words for what a row is about, which may stand in any heading: "post" in "Post title". */
  subjects?: RegExp;
  /** The fields whose cells show what they are. With them, a table can be read without known headings. */
  looks?: Partial<Record<NoInfer<Field>, (cell: string) => boolean>>;
}

export interface TableRow<Field extends string> {
  /** As a spreadsheet or an editor numbers it; in a JSON array, the item's place. */
  number: number;
  cells: Partial<Record<Field, string>>;
  /** Cells beyond the last heading: the row's columns have probably shifted. */
  surplus?: string;
}

export type Places<Field extends string> = [field: Field, index: number][];

export interface Table<Field extends string> {
  layout: Layout<Field>;
  rows(): TableRow<Field>[];
}

export function most<Item>(items: Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length * 2 > items.length;
}

export const cellsUnder = (rows: string[][], at: number): string[] =>
  rows.map((row) => row[at]?.trim() ?? '').filter(Boolean);

/** Where each field stands among a row of headings. The rows below decide a heading that two fields go by. */
export function placesIn<Field extends string>(
  names: string[],
  { headings, subjects, looks }: Columns<Field>,
  below: string[][] = [],
): Places<Field> {
  const words = names.map(plainWord);
  const spellings = subjects ? [words, words.map((word) => word.replace(subjects, ''))] : [words];
  const fields = Object.keys(headings) as Field[];
  const holds = (field: Field, heading: string, at: number): boolean => {
    const rivals = fields.filter((each) => looks?.[each] && headings[each].includes(heading));
    const fitting = rivals.find((each) => most(cellsUnder(below, at), (cell) => Boolean(looks?.[each]?.(cell))));
    return rivals.length < 2 || field === (fitting ?? rivals[0]);
  };
  return fields.flatMap((field): Places<Field> => {
    const [index] = headings[field].flatMap((heading) =>
      spellings
        .map((spelled) => spelled.indexOf(plainWord(heading)))
        .filter((at) => at >= 0 && holds(field, heading, at)),
    );
    return index === undefined ? [] : [[field, index]];
  });
}

type Chosen<Field extends string> = NonNullable<ColumnChoice<Field>['columns']>;

export function labelled<Field extends string>(places: Places<Field>, labels: string[]): Chosen<Field> {
  return Object.fromEntries(places.map(([field, at]) => [field, labels[at]])) as Chosen<Field>;
}

/** A chosen column that the file lacks is refused: the file is not the one that the choice was made for. */
export function chosenPlaces<Field extends string>(chosen: Chosen<Field>, labels: string[]): Places<Field> {
  return (Object.entries(chosen) as [Field, string | undefined][]).flatMap(([field, label]): Places<Field> => {
    if (label && !labels.includes(label)) throw new FileError('no-column', label);
    return label ? [[field, labels.indexOf(label)]] : [];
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
