import type { Alert } from '../../../../core/alert';
import type { SendResult } from '../retries';

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
  /** Empty where the body is not a JSON object. */
  json: Record<string, unknown>;
}

/** How one kind of receiver is written to. */
export interface Service {
  /** Its hosts, and the path and query of a webhook there. */
  host?: RegExp;
  path?: RegExp;
  /** What the user may have to give beside the address. */
  asks?: 'secret' | 'chat';
  /** The wait after each message that keeps within its rate limit. */
  gapMs?: number;
  request(
    alert: Alert & { raisedAt: number },
    to: { address: string; secret?: string },
    now: number,
  ): Promise<{ url: string; json: object }>;
  /** What its reply says beyond the HTTP status. */
  read?(reply: Reply): SendResult;
}

/** Just under twenty a minute. */
export const TWENTY_A_MINUTE_MS = 3_100;

/** For a service that answers 200 and puts its verdict in a code. `waits` has the codes that mean "later". */
export function byCode({ status }: Reply, code: unknown, words: unknown, waits: Record<number, number>): SendResult {
  if (typeof code !== 'number') return status < 300 ? { problem: 'unclear' } : {};
  if (code === 0) return {};
  const said = `${code} ${words ?? ''}`.trim();
  if (code in waits) return { problem: 'busy', said, waitMs: waits[code] };
  return status < 300 ? { problem: 'refused', said } : { said };
}
