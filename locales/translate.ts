import { browser } from 'wxt/browser';
import type { GeneratedI18nStructure } from '../.wxt/i18n/structure';

export type MessageKey = keyof GeneratedI18nStructure;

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
