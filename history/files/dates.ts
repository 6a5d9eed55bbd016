import { isExists, isValid, parse, parseISO } from 'date-fns';
import { enUS } from 'date-fns/locale/en-US';
import { ru } from 'date-fns/locale/ru';

export type DateOrder = 'day-first' | 'month-first' | 'year-first';

const YEAR_FIRST = /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号號]?$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)$/;
const NUMBERS = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)$/;
const CLOCK = /^(.+?)(?:T|,? )(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) ?([ap]m)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;
/** Chinese names the half of the day before the time. */
const HALF_DAY = / ?(上午|凌晨|早上|中午|下午|晚上) ?(\S+)$/;
const NAMED = [
  ['d MMMM y', enUS],
  ['MMMM d y', enUS],
  ['d MMMM y', ru],
] as const;

type Day = [year: number, month: number, day: number];

const two = (value: string | number = ''): string => String(value).padStart(2, '0');
const fullYear = (year: number): number => (year < 70 ? 2_000 + year : year < 100 ? 1_900 + year : year);

function numberedDay(
  [, first = '', separator, second, last = '']: string[],
  order?: DateOrder,
): Day | 'ambiguous' | undefined {
  const [a, b, c] = [Number(first), Number(second), Number(last)];
  const readings: Partial<Record<DateOrder, Day>> = {
    ...(last.length > 1 && { 'day-first': [fullYear(c), b, a], 'month-first': [fullYear(c), a, b] }),
    ...(last.length < 4 && first.length === 2 && { 'year-first': [fullYear(a), b, c] }),
  };
  // Nobody writes the month first with dots.
  const chosen = (order && readings[order]) ?? (separator === '.' ? readings['day-first'] : undefined);
  if (chosen) return chosen;
  const [day, ...others] = Object.values(readings).filter(([year, month, date]) => isExists(year, month - 1, date));
  return others.some((other) => other.join() !== day?.join()) ? 'ambiguous' : day;
}

function dayOf(text: string, order?: DateOrder): Day | 'ambiguous' | undefined {
  const yearFirst = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (yearFirst) return yearFirst.slice(1).map(Number) as Day;
  const numbers = NUMBERS.exec(text);
  if (numbers) return numberedDay(numbers, order);
  const words = text.replace(/^[a-z]+, |,| ?(?:г\.?|года)$|(?<=\d)(?:st|nd|rd|th)\b/gi, '').replace(/[-/]/g, ' ');
  if (!/ (?:\d\d|\d{4})$/.test(words)) return undefined;
  const date = NAMED.map(([format, locale]) => parse(words, format, 0, { locale })).find(isValid);
  return date && [fullYear(date.getFullYear()), date.getMonth() + 1, date.getDate()];
}

/** A date as people and spreadsheets spell it. Without a zone it is local time. */
export function readDate(cell: string, order?: DateOrder): number | 'ambiguous' | undefined {
  if (/^\d{10}(?:\d{3})?$/.test(cell)) return Number(cell.padEnd(13, '0'));
  // A spreadsheet's serial number counts days, here from 1995 to 2064.
  if (/^(?:3[5-9]|[45]\d)\d{3}(?:[.,]\d+)?$/.test(cell)) {
    return new Date(1899, 11, 30, 0, Math.round(Number(cell.replace(',', '.')) * 1_440)).getTime();
  }
  const text = cell
    .normalize('NFKC')
    .replace(/\s+/g, ' ')
    .replace(/日(?=\d)/, '日 ')
    .replace(HALF_DAY, (_, half: string, time: string) => ` ${time} ${/^[中下晚]/.test(half) ? 'pm' : 'am'}`);
  const [, dayText = text, hours = '0', rest = ':00', half, zone = ''] = CLOCK.exec(text) ?? [];
  const parts = dayOf(dayText, order);
  if (!Array.isArray(parts)) return parts;
  const [year, month, day] = parts;
  if (year < 1970) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : hours;
  const date = parseISO(`${year}-${two(month)}-${two(day)}T${two(hour)}${rest}${zone.replace(/^[a-z]+/i, 'Z')}`);
  return isValid(date) ? date.getTime() : undefined;
}
