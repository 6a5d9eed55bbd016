import type { Attempt, Finding } from '../../core/model';

/** After a gateway error or a lost connection the server may still be working on the request. */
const SETTLING_MS = 60_000;

export type RetryObstacle = 'used' | 'in-flight' | 'unseen' | 'settling' | 'unreadable';

/** Retry gate, the part that needs no read. */
export function retryObstacle(attempt: Attempt, now: number): RetryObstacle | undefined {
  if (attempt.isRetry) return 'used';
  if (!attempt.reply) return attempt.request ? 'in-flight' : 'unseen';
  const { status, at } = attempt.reply;
  const serverMayBeWorking = status === 0 || status >= 400;
  return serverMayBeWorking && now < at + SETTLING_MS ? 'settling' : undefined;
}

/** Retry gate: what keeps it shut, given a read that began at `readAt`. Only a clean absence opens it. */
export function retryGate(attempt: Attempt, finding: Finding, readAt: number): RetryObstacle | undefined {
  // A reply that came during the read may have stored the post after we looked.
  if (attempt.reply && attempt.reply.at > readAt) return 'in-flight';
  return retryObstacle(attempt, readAt) ?? (finding.kind === 'absent' ? undefined : 'unreadable');
}
