import { unzipSync, zipSync } from 'fflate';
import readExcelFile from 'read-excel-file/universal';
import { FileError } from '../file-error';
import { MAX_UNPACKED_MB, MAX_WORKBOOK_MB } from '../limits';
import type { ColumnChoice } from './choice';
import { type Columns, requireRowCount, type Table } from './columns';
import { gridTable } from './grid';
import { bestFirst, filledRows, guessHeader, namedHeaders, TOP_ROWS } from './header';

/** Told by its first bytes, since a download may have any name. An old or encrypted workbook is no zip file. */
export async function isWorkbook(file: Blob): Promise<boolean> {
  return (await file.slice(0, 4).text()) === 'PK\x03\x04';
}

/**
 * The reader sets no limit on what it unpacks, and for large parts it starts workers that an extension may not.
 * So it is handed the parts unpacked.
 */
function unpacked(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!/\.(?:xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size > MAX_UNPACKED_MB * 1_000_000) throw new FileError('large-workbook');
      return true;
    },
  });
  return zipSync(parts, { level: 0 });
}

function textOf(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '');
  // A sheet's dates have no zone, though the reader gives them as UTC. Their fractions of a day are inexact.
  const time = new Date(Math.round(cell.getTime() / 1_000) * 1_000).toJSON() ?? '';
  return time.slice(0, 19).replace('T00:00:00', '').replace('T', ' ');
}

async function sheetsOf(file: Blob): Promise<{ name: string; cells: string[][] }[]> {
  if (file.size > MAX_WORKBOOK_MB * 1_000_000) throw new FileError('large-workbook');
  try {
    // Numbers stay as they are written, since a long id does not fit a float.
    const sheets = await readExcelFile(unpacked(new Uint8Array(await file.arrayBuffer())).buffer, {
      parseNumber: String,
    });
    return sheets
      .map(({ sheet, data }) => ({ name: sheet, cells: data.map((row) => row.map(textOf)) }))
      .filter(({ cells }) => cells.length > 0);
  } catch (error) {
    throw error instanceof FileError ? error : new FileError('workbook');
  }
}

/** The chosen sheet, or the only one that has the main column. */
export async function workbookTable<Field extends string>(
  file: Blob,
  columns: Columns<Field>,
  choice: ColumnChoice<Field>,
): Promise<Table<Field>> {
  const sheets = (await sheetsOf(file)).map(({ name, cells }) => {
    const top = cells.slice(0, TOP_ROWS);
    const header = namedHeaders(top, columns).sort(bestFirst)[0] ?? guessHeader(top, columns);
    const all = (above: number): string[][] => {
      requireRowCount(filledRows(cells.slice(above)).length);
      return cells;
    };
    return { name, top, header, all };
  });
  const fitting = sheets.filter(({ header }) => header.places.some(([field]) => field === columns.main));
  const chosen = sheets.find(({ name }) => name === choice.sheet);
  const sheet = chosen ?? fitting[0] ?? sheets[0];
  if (!sheet) throw new FileError('empty');
  const { layout, rows } = gridTable(sheet, columns, choice);
  const isOpen = !chosen && sheets.length > 1 && (fitting.length > 1 || choice.sheet !== undefined);
  return {
    layout: {
      ...layout,
      choice: isOpen ? {} : { ...layout.choice, sheet: sheet.name },
      sheets: sheets.map(({ name }) => name),
    },
    rows: () => {
      if (isOpen) throw new FileError('sheets', sheets.map(({ name }) => name).join(', '));
      return rows();
    },
  };
}
