import type { Channel, Delivery, DeliveryProblem } from './model';

/** How one try ended. No problem means delivered. */
export interface SendResult {
  problem?: DeliveryProblem;
  status?: number;
  said?: string;
  /** How long the receiver asked to be left alone. */
  waitMs?: number;
  /** What its rate limit demands between any two messages. */
  gapMs?: number;
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const FIRST_PAUSES = [5_000, 30_000, MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 30 * MINUTE];
/** About a day of hourly tries. Tries are counted, not hours, so that a closed laptop uses up none. */
export const MAX_TRIES = 30;
const MAX_WAIT_MS = 24 * HOUR;

/** These do not get right by themselves, or may have arrived already. */
const FINAL: DeliveryProblem[] = ['redirect', 'not-https', 'refused', 'unclear'];

/** Discord bans addresses that keep calling a deleted webhook. */
function isHopeless({ problem, status = 0 }: SendResult): boolean {
  if (problem === 'status') return status < 500 && status !== 408 && status !== 429;
  return problem !== undefined && FINAL.includes(problem);
}

export function quietUntil({ waitMs = 0, gapMs = 0 }: SendResult, now: number): number | undefined {
  const ms = Math.max(waitMs, gapMs);
  return ms > 0 ? now + Math.min(Math.ceil(ms), MAX_WAIT_MS) : undefined;
}

export function afterTry(before: Delivery, outcome: SendResult, now: number): Delivery {
  const { problem, status, said, waitMs } = outcome;
  const delivery = { ...before, problem, status, said, tries: before.tries + 1 };
  if (!problem) return { ...delivery, state: 'sent' };
  if (isHopeless(outcome) || delivery.tries >= MAX_TRIES) return { ...delivery, state: 'failed' };
  const dueAt = quietUntil({ waitMs }, now) ?? now + (FIRST_PAUSES[before.tries] ?? HOUR);
  return { ...delivery, state: 'waiting', dueAt };
}

/** A pause that is longer than any we set comes from a clock that was put back since. */
export function readyAt(at: number | undefined, now: number): number {
  return at === undefined || at > now + MAX_WAIT_MS ? 0 : at;
}

export function nextTryAt({ dueAt }: Delivery, channel: Channel | undefined, now: number): number {
  return Math.max(readyAt(dueAt, now), readyAt(channel?.quietUntil, now));
}
