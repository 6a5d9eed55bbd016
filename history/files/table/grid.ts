/* Rows and columns, whether they come from a sheet or from delimited text. */
import { unescapeCell } from '../csv';
import { FileError } from '../file-error';
import { plainWord } from '../text';
import { type ColumnChoice, labelsOf } from './choice';
import { type Columns, cellsAt, chosenPlaces, labelled, type Table, type TableRow } from './columns';
import { filledRows, HEADER_ROWS, type Header, placesUnder } from './header';

export interface Grid<Field extends string> {
  top: string[][];
  header: Header<Field>;
  /** Every row, given how many stand above the first row of values. */
  all(above: number): string[][];
}

export function gridTable<Field extends string>(
  { top, header, all }: Grid<Field>,
  columns: Columns<Field>,
  choice: ColumnChoice<Field>,
): Table<Field> {
  const { headerRow = header.row } = choice;
  const names = top[headerRow - 1] ?? [];
  const below = filledRows(top.slice(headerRow));
  const labels = labelsOf(names, Math.max(0, ...[names, ...below].map((row) => row.findLastIndex(Boolean) + 1)));
  const found = headerRow === header.row ? header.places : placesUnder(top, headerRow, columns);

  const rows = (): TableRow<Field>[] => {
    const places = choice.columns ? chosenPlaces(choice.columns, labels) : found;
    const words = names.map(plainWord);
    const twice = places.find(([, at]) => words[at] && words.lastIndexOf(words[at]) !== at);
    if (twice && !choice.columns) throw new FileError('two-columns', names[twice[1]] ?? '');
    if (!places.some(([field]) => field === columns.main)) return [{ number: 1, cells: {} }];
    const width = Math.max(words.findLastIndex(Boolean) + 1 || labels.length, ...places.map(([, at]) => at + 1));
    return all(headerRow).flatMap((record, index) => {
      if (index < headerRow || !record.some((cell) => cell.trim())) return [];
      // The headings again, or the rule that a Markdown table has under them.
      if (places.every(([, at]) => record[at] === names[at] || /^:?-{3,}:? *$/.test(record[at] ?? ''))) return [];
      const surplus = record.slice(width).find((cell) => cell.trim());
      return { number: index + 1, cells: cellsAt(places, (at) => unescapeCell(record[at] ?? '')), surplus };
    });
  };
  const topRows = top
    .slice(0, HEADER_ROWS)
    .map((row, index) => ({ number: index + 1, text: row.filter((cell) => cell.trim()).join(' · ') }));
  return {
    rows,
    layout: {
      choice: { headerRow, columns: choice.columns ?? labelled(found, labels) },
      sheets: [],
      topRows: topRows.filter(({ text }) => text),
      columns: labels.map((label, at) => ({ label, example: below.find((row) => row[at])?.[at] ?? '' })),
    },
  };
}
