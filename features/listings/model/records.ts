import type { Post } from '../../../core/model';
import type { Layout } from '../../../history/files/table/choice';
import type { Columns, TableRow } from '../../../history/files/table/columns';
import { readLayout, readTable } from '../../../history/files/table/read';
import { plainWord } from '../../../history/files/text';
import { asNumber } from './join';
import type { Flaw, Records, SellerRecord } from './model';
import { ProblemError } from './problem';
import type { RecordField as Field, Meaning, RecordOptions } from './record-options';
import { isNote, requireWholeFile, requireWholeReply } from './whole-export';

const words = (list: string): string[] => list.split(', ');

const AVITO_IDS = words(
  'avito id, avito item id, id avito, id авито, авито id, id на авито, номер объявления на авито, номер на авито, номер объявления',
);

const HEADINGS: Columns<Field>['headings'] = {
  // A table with nothing but Avito's numbers is read too.
  id: [
    ...words(
      'feed id, ad id, autoload id, id в фиде, id из файла, уникальный идентификатор объявления, id, ид, id объявления, идентификатор, external id, sku, артикул, id товара, код товара, код',
    ),
    ...AVITO_IDS,
  ],
  avitoId: AVITO_IDS,
  title: words('title, заголовок, заголовок объявления, название объявления, название, наименование, name, товар'),
  // Not "состояние": in a shop's export that is the condition of the goods.
  status: words('status, статус, статус объявления, статус товара, state, avito status, статус на авито'),
  active: words('active, is active, enabled, активен, активно, активность, выгружать, в продаже, в наличии'),
  withdrawn: words(
    'withdrawn, deleted, is deleted, archived, is archived, sold, снято, снят, удалено, продано, архив, в архиве',
  ),
  date: words('published at, created at, created, date, дата публикации, дата создания, дата'),
};

const YES = words('1, true, yes, y, да, истина, +');
const NO = words('0, false, no, n, нет, ложь');
// A listing that moderation stopped is still one that the seller wants.
const WANTED = words(
  'active, live, published, on sale, in stock, pending, queued, in review, rejected, blocked, активно, активен, активна, активный, активное, опубликовано, опубликован, в продаже, в наличии, на модерации, на проверке, отклонено, отклонен, заблокировано, заблокирован',
);
const WITHDRAWN = words(
  'withdrawn, sold, sold out, out of stock, archived, deleted, removed, inactive, draft, closed, снято, снят, снята, снято с публикации, снято с продажи, снят с продажи, продано, продан, продана, архив, в архиве, удалено, удален, неактивно, неактивен, черновик, нет в наличии, закрыто',
);

/** What stands in the first column of a report's last row. */
const TOTAL = /^(?:итого|всего|total)\s*:?$/i;

/** Enough to show at once; any others are asked about next time. */
const MAX_UNKNOWN_WORDS = 20;

const fold = (word: string): string => plainWord(word).replaceAll('ё', 'е');

function vocabulary(wanted: string[], withdrawn: string[]): Map<string, Meaning> {
  return new Map([
    ...wanted.map((word) => [fold(word), 'wanted'] as const),
    ...withdrawn.map((word) => [fold(word), 'withdrawn'] as const),
  ]);
}

const VOCABULARIES = [
  ['status', vocabulary(WANTED, WITHDRAWN)],
  ['active', vocabulary([...YES, ...WANTED], [...NO, ...WITHDRAWN])],
  ['withdrawn', vocabulary([...NO, ''], [...YES, ...WITHDRAWN])],
] as const;

/** A guess here could put a sold item back on sale, so a word that is not known is asked about. */
function statusReader({ meanings = [] }: RecordOptions, unknown: Set<string>): (row: TableRow<Field>) => boolean {
  const taught = new Map(meanings.map(([word, meaning]) => [fold(word), meaning]));
  const folded = new Map<string, string>();
  return ({ cells }) =>
    VOCABULARIES.some(([field, known]) => {
      const cell = cells[field];
      if (cell === undefined) return false;
      const word = folded.get(cell) ?? fold(cell);
      folded.set(cell, word);
      const meaning = known.get(word) ?? taught.get(word);
      if (!meaning && unknown.size < MAX_UNKNOWN_WORDS) unknown.add(cell);
      return meaning === 'withdrawn';
    });
}

/** Takes off what keeps an id as text in a spreadsheet. */
function idIn(cell = '', row: number): string {
  if (/^\d[.,]\d+E\+\d+$/i.test(cell)) throw new ProblemError('rounded-id', row, cell);
  return cell.replace(/^="(.*)"$/, '$1');
}

function gather(rows: (SellerRecord & { line: number })[]): Records {
  const items = new Map<string, SellerRecord>();
  const flaws: Flaw[] = [];
  for (const { line, ...record } of rows) {
    const id = record.id || record.avitoId || '';
    const earlier = items.get(id);
    if (!id || earlier) flaws.push({ kind: id ? 'record-repeated' : 'record-no-id', id, title: record.title, line });
    // Where two rows disagree, the item is not put back on sale.
    if (earlier) earlier.withdrawn ||= record.withdrawn;
    else if (id) items.set(id, record);
  }
  if (items.size === 0) throw new ProblemError('empty');
  return { items: [...items.values()], flaws };
}

function columnsOf({ idHeading }: RecordOptions): Columns<Field> {
  return { main: 'id', headings: idHeading ? { ...HEADINGS, id: [idHeading] } : HEADINGS };
}

export function layoutOfRecords(file: File, options: RecordOptions): Promise<Layout<Field> | undefined> {
  return readLayout(file, columnsOf(options), options.encoding, options.choice);
}

/** The rows that are items, of an export that is whole as far as it shows. */
async function itemRows(file: File, options: RecordOptions, headers?: Headers): Promise<TableRow<Field>[]> {
  const { encoding, choice: { columns, ...choice } = {} } = options;
  // Avito's numbers alone will do.
  const chosen = columns && { ...columns, id: columns.id ?? columns.avitoId };
  const rows = await readTable(file, columnsOf(options), encoding, { ...choice, columns: chosen });
  const cellOf = ({ cells }: TableRow<Field>): string => cells.id ?? '';
  const items = rows.filter((row) => !TOTAL.test(cellOf(row)) && !isNote(cellOf(row)));
  if (headers) requireWholeReply(headers, items.length);
  await requireWholeFile(file, items.map(cellOf), rows.map(cellOf).filter(isNote), encoding);
  return items;
}

/** `headers` are those of the reply that the file came in. */
export async function readRecords(file: File, options: RecordOptions = {}, headers?: Headers): Promise<Records> {
  const rows = await itemRows(file, options, headers);
  const unknown = new Set<string>();
  const isWithdrawn = statusReader(options, unknown);
  const records = rows.map((row) => {
    const { number: line, cells, surplus } = row;
    if (surplus) throw new ProblemError('shifted', line, surplus.slice(0, 100));
    const [id, number] = [idIn(cells.id, line), idIn(cells.avitoId, line)];
    // Zero stands for none.
    const avitoId = /^[1-9]\d*$/.exec(asNumber(number))?.[0];
    const withdrawn = Boolean(id || avitoId) && isWithdrawn(row);
    return { id: id === number ? '' : id, avitoId, title: cells.title ?? '', withdrawn, date: cells.date, line };
  });
  if (unknown.size > 0) throw new ProblemError('statuses', ...unknown);
  return gather(records);
}

/** The history knows a listing by Avito's number, which an imported title has only in its link. */
export function recordsOfHistory(posts: Post[]): Records {
  return gather(
    posts.map(({ id, url, title, state }, index) => ({
      id: '',
      avitoId: /^\d+$/.exec(id)?.[0] ?? /[_/](\d+)(?:[?#]|$)/.exec(url)?.[1],
      title,
      withdrawn: state === 'gone',
      line: index + 1,
    })),
  );
}
