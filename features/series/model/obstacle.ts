import type { Day } from './calendar';
import { pressesOn, statusOn } from './day-status';
import { type Facts, logOf, type Outcome } from './model';
import { isOver, latestRound, nextTurn } from './rounds';

/** Why a day has no post yet. With `left`, the schedule will press nothing more, and nothing else says why. */
export type Obstacle = Exclude<Outcome, { kind: 'refused' }> | { kind: 'refused'; reason?: string } | { kind: 'left' };

export function obstacleOn(facts: Facts, day: Day, now: number): Obstacle | undefined {
  if (statusOn(facts, day, now).state !== 'to-come') return undefined;
  const { series, progress } = facts;
  const [name, round] = latestRound(logOf(progress, day.date)) ?? [];
  // What a schedule met before it was turned off may be long gone.
  const outcome = series.scheduled && name && round && isOver(name, round) ? round.outcome : undefined;
  if (outcome && !['ready', 'sent', 'cancelled', 'refused'].includes(outcome.kind)) return outcome;
  const press = pressesOn(facts, day).findLast(({ attempt }) => attempt.state !== 'not-sent');
  const { state, post, pageError } = press?.attempt ?? {};
  if (state === 'rejected' || state === 'failed') return { kind: 'refused', reason: post?.reason ?? pageError?.text };
  return series.scheduled && !nextTurn(facts, day, now) ? { kind: 'left' } : undefined;
}
