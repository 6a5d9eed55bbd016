/** Where a secret is in a text. It never leaves the scan. */
export interface Span {
  /** The kind of secret, by its issuer's name for it. */
  kind: string;
  start: number;
  end: number;
}
