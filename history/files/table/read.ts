import { FileError } from '../file-error';
import { MAX_IMPORT_MB } from '../limits';
import { type Encoding, readText } from '../text';
import type { ColumnChoice, Layout } from './choice';
import type { Columns, Table, TableRow } from './columns';
import { delimitedGrid } from './delimited';
import { gridTable } from './grid';
import { jsonItems, jsonLineItems, jsonTable } from './json';
import { isMarkedList, readList } from './list';
import { isWorkbook, workbookTable } from './workbook';

/** A plain list has no layout. */
async function open<Field extends string>(
  file: File,
  columns: Columns<Field>,
  encoding: Encoding | undefined,
  choice: ColumnChoice<Field>,
): Promise<Pick<Table<Field>, 'rows'> & Partial<Table<Field>>> {
  if (await isWorkbook(file)) return workbookTable(file, columns, choice);
  const extension = file.name.toLowerCase().split('.').at(-1) ?? '';
  if (/^(?:xls[xmb]?|ods|numbers)$/.test(extension)) throw new FileError('workbook');
  // Text copied from a chat comes in a code fence. The line breaks stay, and so do the rows' numbers.
  const text = (await readText(file, MAX_IMPORT_MB, encoding)).replace(/^```\w*(\r?\n.*)```\s*$/s, '$1');
  if (!text.trim()) throw new FileError('empty');
  const looksLikeJson = /^\s*(?:\[\s*)?[{[]\s*"/.test(text);
  const isOneALine = /^\s*\{.*\}\s*[\r\n]\s*\{/.test(text);
  if (isOneALine || /^(?:jsonl|ndjson)$/.test(extension))
    return jsonTable(jsonLineItems(text, columns), columns, choice);
  if (looksLikeJson || extension === 'json') return jsonTable(jsonItems(text, columns), columns, choice);
  const declared = /^[ct]sv$/.test(extension);
  const grid = declared || !isMarkedList(text) ? delimitedGrid(text, columns, declared) : undefined;
  return grid ? gridTable(grid, columns, choice) : { rows: () => readList(text, columns) };
}

/** What `ColumnPicker` shows of a file. It is there even where `readTable` cannot tell the columns. */
export async function readLayout<Field extends string>(
  file: File,
  columns: Columns<Field>,
  encoding?: Encoding,
  choice: ColumnChoice<Field> = {},
): Promise<Layout<Field> | undefined> {
  return (await open(file, columns, encoding, choice)).layout;
}

/** Reads a workbook, CSV, JSON, JSON Lines or a plain list into rows of the named fields. */
export async function readTable<Field extends string>(
  file: File,
  columns: Columns<Field>,
  encoding?: Encoding,
  choice: ColumnChoice<Field> = {},
): Promise<TableRow<Field>[]> {
  const rows = (await open(file, columns, encoding, choice)).rows();
  if (rows.length === 0) throw new FileError('empty');
  if (rows.every(({ cells }) => cells[columns.main] === undefined)) {
    throw new FileError('no-header', columns.headings[columns.main].slice(0, 4).join(', '));
  }
  return rows;
}
