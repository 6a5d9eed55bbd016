import { type MessageKey, t } from '../../locales/translate';

type PluralKey = { [Key in MessageKey]: Key extends `${infer Stem}_other` ? Stem : never }[MessageKey];

// Making a formatter costs more than using it, and a table uses one for every row.
const numbers = new Intl.NumberFormat(t('language'));
const days = new Intl.DateTimeFormat(t('language'), { dateStyle: 'medium' });
const moments = new Intl.DateTimeFormat(t('language'), { dateStyle: 'medium', timeStyle: 'medium' });
const plurals = new Intl.PluralRules(t('language'));

export const formatNumber = (value: number): string => numbers.format(value);
export const formatDay = (at: number | Date): string => days.format(at);
export const formatMoment = (at: number): string => moments.format(at);

/** The message for a count, which is its `$1`. A language may add `_few` and `_many`, or keep only `_other`. */
export function plural(key: PluralKey, count: number, ...values: string[]): string {
  const form = (category: string): string => t(`${key}_${category}` as MessageKey, formatNumber(count), ...values);
  return form(plurals.select(count)) || form('other');
}

export function formatAge(at: number, now: number): string {
  const minutes = Math.max(1, Math.round((now - at) / 60_000));
  const [unit, size] =
    minutes < 60 ? (['minute', 1] as const) : minutes < 2_880 ? (['hour', 60] as const) : (['day', 1_440] as const);
  return new Intl.RelativeTimeFormat(t('language')).format(-Math.round(minutes / size), unit);
}
