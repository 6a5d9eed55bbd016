import type { AuditAction } from '../../core/model';
import { db } from '../../runtime/database';

export interface Outcomes {
  prevented: number;
  /** From the click to the read that showed the post live. */
  medianMs?: number;
  unconfirmed: number;
}

export async function outcomesSince(since: number): Promise<Outcomes> {
  const count = (action: AuditAction): Promise<number> =>
    db.audit.where('[action+at]').between([action, since], [action, Infinity]).count();
  const [repeats, duplicates, attempts] = await Promise.all([
    count('repeat-stopped'),
    count('duplicate-stopped'),
    db.attempts
      .where('changedAt')
      .aboveOrEqual(since)
      .and(({ quiet }) => !quiet)
      .toArray(),
  ]);
  const waits = attempts
    .filter(({ state, vouched }) => state === 'confirmed' && !vouched)
    .map(({ changedAt, pressedAt }) => changedAt - pressedAt)
    .sort((a, b) => a - b);
  const [low, high] = [waits[(waits.length - 1) >> 1], waits[waits.length >> 1]];
  return {
    prevented: repeats + duplicates,
    medianMs: low === undefined || high === undefined ? undefined : (low + high) / 2,
    unconfirmed: attempts.filter(({ state }) => state === 'unconfirmed').length,
  };
}
