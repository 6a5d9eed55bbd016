import { isValid, parse, parseISO } from 'date-fns';
import { enUS } from 'date-fns/locale/en-US';
import { ru } from 'date-fns/locale/ru';

export type DateOrder = 'day-first' | 'month-first';

const YEAR_FIRST = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})$/;
const CLOCK = /^(.+?)(?:T|,? )(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) ?([ap]m)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;
const NAMED = [
  ['d MMMM y', enUS],
  ['MMMM d y', enUS],
  ['d MMMM y', ru],
] as const;

const two = (value: string | number = ''): string => String(value).padStart(2, '0');

function dayOf(text: string, order?: DateOrder): (string | number | undefined)[] | 'ambiguous' {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return yearFirst.slice(1);
  const [, first, separator, second, year] = YEAR_LAST.exec(text) ?? [];
  if (year) {
    const [a, b] = [Number(first), Number(second)];
    // Nobody writes the month first with dots.
    const evident = separator === '.' || a > 12 || a === b ? 'day-first' : b > 12 ? 'month-first' : undefined;
    const chosen = order ?? evident;
    return chosen ? (chosen === 'day-first' ? [year, b, a] : [year, a, b]) : 'ambiguous';
  }
  const words = text.replace(/^\w{3}, |,| г\.$/g, '').replaceAll('-', ' ');
  const date = NAMED.map(([format, locale]) => parse(words, format, 0, { locale })).find(isValid);
  return date ? [date.getFullYear(), date.getMonth() + 1, date.getDate()] : [];
}

/** A date as people and spreadsheets spell it. Without a zone it is local time. */
export function readDate(cell: string, order?: DateOrder): number | 'ambiguous' | undefined {
  if (/^\d{10}(?:\d{3})?$/.test(cell)) return Number(cell.padEnd(13, '0'));
  // A spreadsheet's serial number counts days, here from 1995 to 2064.
  if (/^(?:3[5-9]|[45]\d)\d{3}(?:[.,]\d+)?$/.test(cell)) {
    return new Date(1899, 11, 30, 0, Math.round(Number(cell.replace(',', '.')) * 1_440)).getTime();
  }
  const text = cell.replace(/\s+/g, ' ');
  const [, dayText = text, hours = '0', rest = ':00', half, zone = ''] = CLOCK.exec(text) ?? [];
  const parts = dayOf(dayText, order);
  if (parts === 'ambiguous') return parts;
  const [year, month, day] = parts;
  if (!(Number(year) >= 1970)) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : hours;
  const date = parseISO(`${year}-${two(month)}-${two(day)}T${two(hour)}${rest}${zone.replace(/^[a-z]+/i, 'Z')}`);
  return isValid(date) ? date.getTime() : undefined;
}
