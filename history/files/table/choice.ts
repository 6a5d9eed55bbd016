/* Which column is which. Pages import this file, so it must not import a parser. */

/** Columns go by their labels and not their places, so that a choice outlasts a file whose columns have moved. */
export interface ColumnChoice<Field extends string> {
  sheet?: string;
  /** Counted from 1, and 0 where the table has no headings. JSON has keys instead. */
  headerRow?: number;
  columns?: Partial<Record<Field, string>>;
}

/** How a table is being read, and what there is to choose from. */
export interface Layout<Field extends string> {
  choice: ColumnChoice<Field>;
  sheets: string[];
  /** The rows that could hold the headings. */
  topRows: { number: number; text: string }[];
  columns: { label: string; example: string }[];
}

/** As a spreadsheet names its columns. */
function letterOf(index: number): string {
  return (index < 26 ? '' : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/** A column's heading, with its letter where the heading is missing or not its alone. */
export function labelsOf(headings: string[], width: number): string[] {
  const names = Array.from({ length: width }, (_, at) => headings[at]?.trim() ?? '');
  return names.map((name, at) => {
    if (!name) return `(${letterOf(at)})`;
    return names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${letterOf(at)})`;
  });
}
