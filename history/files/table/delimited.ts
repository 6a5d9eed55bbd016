import { type CsvError, type Options, parse } from 'csv-parse/browser/esm/sync';
import { unescapeCell } from '../csv';
import { FileError } from '../file-error';
import { plainWord } from '../text';
import { type Columns, cellsAt, type Places, placesIn, requireRowCount, type TableRow } from './columns';

const SEPARATORS = [',', ';', '\t', '|'];
/** How far down a header may stand, below titles and notes. */
const HEADER_ROWS = 20;
const DIALECT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

export interface Header<Field extends string> {
  delimiter: string;
  index: number;
  names: string[];
  places: Places<Field>;
}

/** The row near the top that names the most fields. The separator is the one under which it does. */
export function findHeader<Field extends string>(text: string, columns: Columns<Field>): Header<Field> | undefined {
  const top = text.slice(0, 50_000);
  return SEPARATORS.flatMap((delimiter) =>
    parse(top, { ...DIALECT, delimiter, to: HEADER_ROWS, skip_records_with_error: true }).map((names, index) => ({
      delimiter,
      index,
      names,
      places: placesIn(names, columns),
    })),
  )
    .filter(({ places }) => places.some(([field]) => field === columns.main))
    .sort((a, b) => b.places.length - a.places.length || a.index - b.index)[0];
}

/** Counts without parsing, so that a file past the limit is refused at once. */
function countRows(text: string): number {
  return text.replace(/"[^"]*"/g, '-').match(/[^\s,;|][^\r\n]*/g)?.length ?? 0;
}

function records(text: string, delimiter: string): string[][] {
  try {
    return parse(text, { ...DIALECT, delimiter });
  } catch (error) {
    throw new FileError('quote', Number((error as CsvError).records) + 1);
  }
}

/** A quotation mark that was never closed runs on to the next one, and leaves a cell that is not properly quoted. */
function hasSwallowedRows(cell: string, text: string): boolean {
  return /^"[^"]*[\r\n]/.test(cell) && !text.includes(`"${cell.replaceAll('"', '""')}"`);
}

export function readDelimited<Field extends string>(text: string, header: Header<Field>): TableRow<Field>[] {
  const { delimiter, index: headerIndex, names, places } = header;
  const words = names.map(plainWord);
  const twice = places.find(([, index]) => words.lastIndexOf(words[index] ?? '') !== index);
  if (twice) throw new FileError('two-columns', names[twice[1]] ?? '');
  requireRowCount(countRows(text) - headerIndex - 1);
  const width = words.findLastIndex(Boolean) + 1;
  // Nobody quotes the commas in a single column.
  return records(text, names.length === 1 ? '\u001f' : delimiter).flatMap((record, index) => {
    if (record.some((cell) => hasSwallowedRows(cell, text))) throw new FileError('quote', index + 1);
    if (index <= headerIndex || !record.some((cell) => cell.trim())) return [];
    if (places.every(([, at]) => record[at] === names[at])) return [];
    const surplus = record.slice(width).find((cell) => cell.trim());
    return { number: index + 1, cells: cellsAt(places, (at) => unescapeCell(record[at] ?? '')), surplus };
  });
}
