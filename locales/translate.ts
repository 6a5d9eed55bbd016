import { browser } from 'wxt/browser';
import type alerts from '../features/alerts/locales/en.json';
import type listings from '../features/listings/locales/en.json';
import type series from '../features/series/locales/en.json';
import type dashboard from './en/dashboard.json';
import type guard from './en/guard.json';
import type popup from './en/popup.json';

export type MessageKey = keyof (typeof guard &
  typeof popup &
  typeof dashboard &
  typeof alerts &
  typeof listings &
  typeof series);

/** A message in the browser's language. `$1`, `$2` and so on take the values. */
export function t(key: MessageKey, ...values: (string | number)[]): string {
  return (browser.i18n.getMessage as (key: string, values: string[]) => string)(key, values.map(String));
}

/** The key of a message that exists for each value of a union, such as `problem_signed_out`. */
export function keyFor<Prefix extends string, Name extends string>(
  prefix: Prefix,
  name: Name,
): `${Prefix}_${Underscored<Name>}` {
  return `${prefix}_${name.replaceAll('-', '_')}` as `${Prefix}_${Underscored<Name>}`;
}

type Underscored<Name extends string> = Name extends `${infer Head}-${infer Tail}`
  ? `${Head}_${Underscored<Tail>}`
  : Name;
