export interface SecretHit {
  /** The kind of secret, by its issuer's name for it. */
  kind: string;
  line: number;
  /** Enough to find it again, and not enough to use it. */
  masked: string;
}

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY-----\s+[\w+/=\s]{64,}/g;

export function findSecrets(text: string): SecretHit[] {
  return [...text.matchAll(PRIVATE_KEY)].map(({ index }) => ({
    kind: 'Private key',
    line: text.slice(0, index).split('\n').length,
    masked: '-----BEGIN ••••',
  }));
}

/** The text with every secret in it masked, for logs and alerts. */
export function maskSecrets(text: string): string {
  return text.replace(PRIVATE_KEY, '-----BEGIN ••••');
}
