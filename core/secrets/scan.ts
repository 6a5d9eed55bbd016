export interface SecretHit {
  /** The kind of secret, by its issuer's name for it. */
  kind: string;
  line: number;
  /** Enough to find it again, and not enough to use it. */
  masked: string;
}

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY-----\s+[\w+/=\s]{64,}/g;

export async function findSecrets(text: string): Promise<SecretHit[]> {
  return [...text.matchAll(PRIVATE_KEY)].map(({ index }) => ({
    kind: 'Private key',
    line: text.slice(0, index).split('\n').length,
    masked: '-----BEGIN ••••',
  }));
}

/** The text with every secret in it masked, for logs and alerts. */
export async function maskSecrets(text: string): Promise<string> {
  return text.replace(PRIVATE_KEY, '-----BEGIN ••••');
}
