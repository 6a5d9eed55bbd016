import { FileError } from '../file-error';
import { parseJson } from '../text';
import { type Columns, cellsAt, filledLines, type Places, placesIn, requireRowCount, type TableRow } from './columns';

type Item = { number: number; value: unknown };

function toRows<Field extends string>(items: Item[], columns: Columns<Field>): TableRow<Field>[] {
  requireRowCount(items.length);
  // Items nearly always share their keys, so each set of keys is matched once.
  const shapes = new Map<string, Places<Field>>();
  return items.map(({ number, value }) => {
    const record = typeof value === 'string' ? { [columns.headings[columns.main][0] ?? '']: value } : Object(value);
    const names = Object.keys(record);
    const shape = names.join('\n');
    const places = shapes.get(shape) ?? placesIn(names, columns);
    shapes.set(shape, places);
    const values = Object.values(record);
    return { number, cells: cellsAt(places, (at) => (typeof values[at] === 'object' ? '' : String(values[at]))) };
  });
}

/** An array of objects or of strings, on its own or as the one array in an object. */
export function readJson<Field extends string>(text: string, columns: Columns<Field>): TableRow<Field>[] {
  const value = parseJson(text);
  const [list, other] = Array.isArray(value) ? [value] : Object.values(Object(value)).filter(Array.isArray);
  // In a single record, an array of strings is its tags or the like.
  const isRecord =
    !Array.isArray(value) && typeof list?.[0] === 'string' && placesIn(Object.keys(Object(value)), columns).length > 0;
  if (!list || other || isRecord) throw new FileError('json-shape');
  return toRows(
    list.map((item, index) => ({ number: index + 1, value: item })),
    columns,
  );
}

export function readJsonLines<Field extends string>(text: string, columns: Columns<Field>): TableRow<Field>[] {
  if (text.trimStart().startsWith('[')) return readJson(text, columns);
  const items = filledLines(text).map(({ number, line }) => {
    try {
      return { number, value: JSON.parse(line) };
    } catch (error) {
      throw new FileError('json-line', number, (error as Error).message);
    }
  });
  return toRows(items, columns);
}
