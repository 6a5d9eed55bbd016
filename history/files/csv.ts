import { stringify } from 'csv-stringify/browser/esm/sync';

/** What a spreadsheet would run as a formula, or turn into a number or a date. */
const NOT_TEXT = /^'*(?:\s*[=+\-@＝＋－＠]|[\t\r]|\d[\d\s.,:/%e+-]*$|(?:true|false)$)/i;

/** Without it, Excel reads the file in the system's legacy encoding. */
export const BOM = '\ufeff';

/** Every cell is quoted, so that none is split where Excel expects semicolons. */
export function toCsv(rows: (string | number)[][]): string {
  const cast = { string: (text: string): string => (NOT_TEXT.test(text) ? `'${text}` : text) };
  return stringify(rows, { cast, quoted_string: true, record_delimiter: 'windows' });
}

/** Takes off the apostrophe that `toCsv` put on. */
export function unescapeCell(cell: string): string {
  return cell.startsWith("'") && NOT_TEXT.test(cell) ? cell.slice(1) : cell;
}
