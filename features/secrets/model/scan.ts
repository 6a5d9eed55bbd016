import type { Span } from './model';
import { ownSpans } from './own-rules';
import { secretlintSpans } from './secretlint';

export interface SecretHit {
  /** The kind of secret, by its issuer's name for it. */
  kind: string;
  line: number;
  /** Enough to find it again, and not enough to use it. */
  masked: string;
}

/** More would not fit on the screen; the rest show once these are removed. */
export const MAX_HITS = 20;

/** In the order of the text, and never overlapping. */
async function spansIn(text: string): Promise<Span[]> {
  // The rules want no letter before a token, but Chinese puts no space there. Offsets stay the same.
  const ascii = text.replace(/[\u0080-\uffff]+/g, (run) => ' '.repeat(run.length));
  const found = [...(await secretlintSpans(ascii)), ...ownSpans(ascii)].sort((a, b) => a.start - b.start);
  const spans: Span[] = [];
  for (const span of found) {
    const last = spans.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else spans.push(span);
  }
  return spans;
}

function mask(text: string, { start, end }: Span): string {
  const secret = text.slice(start, end).trim();
  return `${secret.slice(0, Math.min(6, Math.floor(secret.length / 6)))}••••`;
}

export async function findSecrets(text: string): Promise<SecretHit[]> {
  return (await spansIn(text)).slice(0, MAX_HITS).map((span) => ({
    kind: span.kind,
    line: text.slice(0, span.start).split('\n').length,
    masked: mask(text, span),
  }));
}

/** The text with every secret in it masked, for logs and alerts. */
export async function maskSecrets(text: string): Promise<string> {
  const spans = await spansIn(text);
  const parts = spans.map((span, index) => text.slice(spans[index - 1]?.end ?? 0, span.start) + mask(text, span));
  return parts.join('') + text.slice(spans.at(-1)?.end ?? 0);
}
