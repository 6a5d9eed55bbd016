import { findSecrets, type SecretHit, scanDraft } from '../features/secrets/model/scan';
import { fingerprint } from './fingerprint';

/** All that is kept of a draft's text. */
export interface Measures {
  fingerprint: string;
  /** The size of what the fingerprint was taken of. */
  identityBytes: number;
  bytes: number;
  cjk: number;
  secrets: SecretHit[];
  /** Changes when one secret is swapped for another. */
  secretsDigest: string;
}

/** One body, as each measure needs it. */
export interface BodyTexts {
  /** What the editor shows. A secret's line is counted in this. */
  text: string;
  /** All else that is sent. */
  unshown: string;
  /** What a reader gets, without markup. */
  prose: string;
  /** What tells this body from another. */
  identity: string;
}

export type PreflightFailure =
  | { rule: 'bytes' | 'cjk'; measured: number; needed: number }
  | { rule: 'outline'; expected: string }
  | { rule: 'repeat'; day: number }
  | { rule: 'secret'; hit: SecretHit; inTitle: boolean };

const CJK = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Bopomofo}]/gu;

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

export async function measure({ text, unshown, prose, identity }: BodyTexts, now: number): Promise<Measures> {
  const { hits, digest } = await scanDraft(text, unshown, now);
  return {
    fingerprint: fingerprint(identity),
    identityBytes: byteLength(identity),
    bytes: byteLength(prose),
    cjk: prose.match(CJK)?.length ?? 0,
    secrets: hits,
    secretsDigest: digest,
  };
}

export async function secretFailures(title: string, measures: Measures): Promise<PreflightFailure[]> {
  return [
    ...(await findSecrets(title)).map((hit) => ({ rule: 'secret' as const, hit, inTitle: true })),
    ...measures.secrets.map((hit) => ({ rule: 'secret' as const, hit, inTitle: false })),
  ];
}
