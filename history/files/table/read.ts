import { FileError } from '../file-error';
import { MAX_IMPORT_MB } from '../limits';
import { type Encoding, readText } from '../text';
import { type Columns, cellsAt, filledLines, type TableRow } from './columns';
import { findHeader, readDelimited } from './delimited';
import { readJson, readJsonLines } from './json';

/** Bullets and numbers are a list's own only where every line has one. */
function readList<Field extends string>(text: string, { main }: Columns<Field>): TableRow<Field>[] {
  const lines = filledLines(text).map(({ number, line }) => ({ number, line: line.trim() }));
  const markers = lines.map(({ line }, at) => {
    const [marker = '', place] = /^(?:[-*•]\s|(\d+)(?:[.)]\s|、))/.exec(line) ?? [];
    return place && Number(place) !== at + 1 ? 0 : marker.length;
  });
  const isMarked = lines.length > 1 && markers.every(Boolean);
  return lines.map(({ number, line }, at) => ({
    number,
    cells: cellsAt([[main, 0]], () => line.slice(isMarked ? markers[at] : 0)),
    surplus: line.split('\t')[1],
  }));
}

function rowsOf<Field extends string>(text: string, extension: string, columns: Columns<Field>): TableRow<Field>[] {
  const looksLikeJson = /^\s*(?:\[\s*)?[{[]\s*"/.test(text);
  const isOneALine = /^\s*\{.*\}\s*[\r\n]\s*\{/.test(text);
  if (isOneALine || /^(?:jsonl|ndjson)$/.test(extension)) return readJsonLines(text, columns);
  if (looksLikeJson || extension === 'json') return readJson(text, columns);
  const header = findHeader(text, columns);
  // Further down a single column, "Title" is a title, and the lines above it must not be dropped.
  const isTable = /^[ct]sv$/.test(extension);
  if (header && (isTable || header.places.length > 1 || (header.index === 0 && header.delimiter === '\t'))) {
    return readDelimited(text, header);
  }
  if (isTable) return [{ number: 1, cells: {} }];
  const rows = readList(text, columns);
  return header?.index === 0 && header.names.length === 1 ? rows.slice(1) : rows;
}

/** Reads CSV, JSON, JSON Lines or a plain list into rows of the named fields. */
export async function readTable<Field extends string>(
  file: File,
  columns: Columns<Field>,
  encoding?: Encoding,
): Promise<TableRow<Field>[]> {
  const extension = file.name.toLowerCase().split('.').at(-1) ?? '';
  if (/^(?:xls[xmb]?|ods|numbers)$/.test(extension)) throw new FileError('workbook');
  // Text copied from a chat comes in a code fence. The line breaks stay, and so do the rows' numbers.
  const text = (await readText(file, MAX_IMPORT_MB, encoding)).replace(/^```\w*(\r?\n.*)```\s*$/s, '$1');
  const rows = text.trim() ? rowsOf(text, extension, columns) : [];
  if (rows.length === 0) throw new FileError('empty');
  if (rows.every(({ cells }) => cells[columns.main] === undefined)) {
    throw new FileError('no-header', columns.headings[columns.main].slice(0, 4).join(', '));
  }
  return rows;
}
