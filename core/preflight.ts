import { fingerprint } from './fingerprint';
import { sketchOf } from './sketch';

/** Bodies shorter than this are too often alike ("Thanks", "TODO") to identify a post that has a title. */
export const MIN_TELLING_BYTES = 20;

export interface SecretHit {
  /** The kind of secret, by its issuer's name for it. */
  kind: string;
  /** Missing where the editor does not show the secret as text. */
  line?: number;
  /** Enough to find it again, and not enough to use it. */
  masked: string;
}

export interface Scan {
  hits: SecretHit[];
  digest: string;
}

/** All that is kept of a draft's text. */
export interface Measures {
  fingerprint: string;
  sketch?: string;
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

export function measure({ prose, identity }: BodyTexts, { hits, digest }: Scan): Measures {
  return {
    fingerprint: fingerprint(identity),
    sketch: sketchOf(prose),
    identityBytes: byteLength(identity),
    bytes: byteLength(prose),
    cjk: prose.match(CJK)?.length ?? 0,
    secrets: hits,
    secretsDigest: digest,
  };
}
