import { findSecrets, type SecretHit } from '../features/secrets/model/scan';
import { fingerprint } from './fingerprint';

/** All that is kept of a draft's text. */
export interface Measures {
  fingerprint: string;
  bytes: number;
  cjk: number;
  secrets: SecretHit[];
}

export type PreflightFailure =
  | { rule: 'bytes' | 'cjk'; measured: number; needed: number }
  | { rule: 'outline'; expected: string }
  | { rule: 'repeat'; day: number }
  | { rule: 'secret'; hit: SecretHit; inTitle: boolean };

const CJK = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Bopomofo}]/gu;

export async function measure(text: string): Promise<Measures> {
  return {
    fingerprint: fingerprint(text),
    bytes: new TextEncoder().encode(text).length,
    cjk: text.match(CJK)?.length ?? 0,
    secrets: await findSecrets(text),
  };
}

export async function secretFailures(title: string, measures: Measures): Promise<PreflightFailure[]> {
  return [
    ...(await findSecrets(title)).map((hit) => ({ rule: 'secret' as const, hit, inTitle: true })),
    ...measures.secrets.map((hit) => ({ rule: 'secret' as const, hit, inTitle: false })),
  ];
}
