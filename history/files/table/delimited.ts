import { type CsvError, type Options, parse } from 'csv-parse/browser/esm/sync';
import { FileError } from '../file-error';
import { isLink } from '../text';
import { type Columns, most, requireRowCount } from './columns';
import type { Grid } from './grid';
import { bestFirst, filledRows, guessHeader, type Header, isBorneOut, namedHeaders, TOP_ROWS } from './header';

const SEPARATORS = ['\t', ';', '|', ','];
/** Nobody quotes the commas in a single column, so it is split at a sign that no text has. */
const NO_SEPARATOR = '\u001f';
const DIALECT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

/** Counts without parsing, so that a file past the limit is refused at once. */
function countRows(text: string): number {
  return text.replace(/"[^"]*"/g, '-').match(/[^\s,;|][^\r\n]*/g)?.length ?? 0;
}

/** A quotation mark that was never closed runs on to the next one, and leaves a cell that is not properly quoted. */
function hasSwallowedRows(cell: string, text: string): boolean {
  return /^"[^"]*[\r\n]/.test(cell) && !text.includes(`"${cell.replaceAll('"', '""')}"`);
}

function records(text: string, delimiter: string): string[][] {
  let rows: string[][];
  try {
    rows = parse(text, { ...DIALECT, delimiter });
  } catch (error) {
    throw new FileError('quote', Number((error as CsvError).records) + 1);
  }
  const broken = rows.findIndex((row) => row.some((cell) => hasSwallowedRows(cell, text)));
  if (broken >= 0) throw new FileError('quote', broken + 1);
  return rows;
}

interface Split {
  delimiter: string;
  top: string[][];
}

function split(text: string, delimiter: string): Split {
  const options = { ...DIALECT, delimiter, to: TOP_ROWS, skip_records_with_error: true };
  return { delimiter, top: parse(text.slice(0, 200_000), options) };
}

/** Whether the separator splits most rows. */
function isSplit({ top }: Split): boolean {
  const widths = filledRows(top).map((row) => row.findLastIndex(Boolean) + 1);
  return most(widths, (width) => width > 1);
}

/**
 * The separator is the one under which a row near the top names the most fields, or else one that splits most rows.
 * Text that is not `declared` a table by its file name is one only where that is evident.
 */
export function delimitedGrid<Field extends string>(
  text: string,
  columns: Columns<Field>,
  declared: boolean,
): Grid<Field> | undefined {
  const gridOf = ({ delimiter, top }: Split, header: Header<Field>): Grid<Field> => ({
    top,
    header,
    all: (above) => {
      requireRowCount(countRows(text) - above);
      return records(text, delimiter);
    },
  });
  const splits = SEPARATORS.map((delimiter) => split(text, delimiter));
  const [named] = splits
    .flatMap((each) => namedHeaders(each.top, columns).map((header) => ({ ...each, header })))
    .filter(({ delimiter, top, header }) => {
      const isAlone = top[header.row - 1]?.length === 1;
      if (declared) return isAlone || header.row === 1 || isBorneOut(top, header, columns);
      if (delimiter === '\t' && !isAlone) return header.row === 1 || header.places.length > 1;
      return header.places.length > 1 && isBorneOut(top, header, columns);
    })
    .sort((a, b) => bestFirst(a.header, b.header));
  if (named) {
    const isAlone = named.top[named.header.row - 1]?.length === 1;
    return gridOf(isAlone ? split(text, NO_SEPARATOR) : named, named.header);
  }
  const guesses = splits.filter(isSplit).map((each) => ({ ...each, header: guessHeader(each.top, columns) }));
  const isEvident = ({ delimiter, top, header }: (typeof guesses)[number]): boolean => {
    if (header.places.length < 2 || (header.row > 0 && !isBorneOut(top, header, columns))) return false;
    // "Daily notes, 2026-01-25" is one title. A program writes no space there, and no title ends in a link.
    return declared || !text.includes(`${delimiter} `) || most(filledRows(top), (row) => row.some(isLink));
  };
  const guess = guesses.find(isEvident) ?? guesses.find(({ delimiter }) => declared || delimiter === '\t');
  if (guess) return gridOf(guess, guess.header);
  const single = split(text, NO_SEPARATOR);
  return declared ? gridOf(single, guessHeader(single.top, columns)) : undefined;
}
