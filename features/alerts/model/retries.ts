import type { Channel, Delivery, DeliveryProblem } from './model';

/** How one try ended. No problem means delivered. */
export interface SendResult {
  problem?: DeliveryProblem;
  status?: number;
  /** How long the receiver asked to be left alone. */
  waitMs?: number;
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const FIRST_PAUSES = [5_000, 30_000, MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 30 * MINUTE];
/** About a day of hourly tries. Tries are counted, not hours, so that a closed laptop uses up none. */
export const MAX_TRIES = 30;
const MAX_WAIT_MS = 24 * HOUR;

/** Discord bans addresses that keep calling a deleted webhook, and a wrong request does not get right by itself. */
function isHopeless({ problem, status = 0 }: SendResult): boolean {
  return problem === 'redirect' || (problem === 'status' && status < 500 && status !== 408 && status !== 429);
}

export function quietUntil({ waitMs = 0 }: SendResult, now: number): number | undefined {
  return waitMs > 0 ? now + Math.min(Math.ceil(waitMs), MAX_WAIT_MS) : undefined;
}

export function afterTry(before: Delivery, outcome: SendResult, now: number): Delivery {
  const { problem, status } = outcome;
  const delivery = { ...before, problem, status, tries: before.tries + 1 };
  if (!problem) return { ...delivery, state: 'sent' };
  if (isHopeless(outcome) || delivery.tries >= MAX_TRIES) return { ...delivery, state: 'failed' };
  const dueAt = quietUntil(outcome, now) ?? now + (FIRST_PAUSES[before.tries] ?? HOUR);
  return { ...delivery, state: 'waiting', dueAt };
}

/** A pause that is longer than any we set comes from a clock that was put back since. */
export function readyAt(at: number | undefined, now: number): number {
  return at === undefined || at > now + MAX_WAIT_MS ? 0 : at;
}

export function nextTryAt({ dueAt }: Delivery, channel: Channel | undefined, now: number): number {
  return Math.max(readyAt(dueAt, now), readyAt(channel?.quietUntil, now));
}
