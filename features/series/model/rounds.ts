/*
 * check ×5 → run ×3 → second ×3
 *              └─────────┴─ a request left, result unknown → gate ×3 ─released→ retry ×3
 *
 * - A try is repeated only where it provably sent nothing.
 * - Once a request has left, only the retry gate leads to another, for the same draft, once.
 * - Nothing is pressed for a day that has a post, or after its deadline.
 */
import { millisecondsInMinute as MINUTE, millisecondsInSecond as SECOND } from 'date-fns/constants';
import type { Attempt } from '../../../core/model';
import type { Day } from './calendar';
import { pressesOn, statusOn } from './day-status';
import { type DayLog, type Facts, logOf, type Outcome, type Round, type RoundName } from './model';

export const ROUNDS: Record<RoundName, { tries: number; gapMs: number }> = {
  check: { tries: 5, gapMs: 30 * SECOND },
  run: { tries: 3, gapMs: 20 * SECOND },
  second: { tries: 3, gapMs: 20 * SECOND },
  gate: { tries: 3, gapMs: 2 * MINUTE },
  retry: { tries: 3, gapMs: 20 * SECOND },
};

/** After a try that was cut short, a request that nobody saw has this long to show in the list. */
export const INTERRUPTED_WAIT_MS = 2 * MINUTE;
/** A press needs this long to be dated on its own day. */
const LAST_PRESS_MS = 30 * SECOND;
/** An overloaded platform can store a post minutes after its gateway gave up. */
const GATE_WAIT_MS = 5 * MINUTE;

export const lastPressAt = (day: Day): number => day.deadlineAt - LAST_PRESS_MS;

export function needsPerson(outcome: Outcome): boolean {
  if (outcome.kind !== 'unreadable') return outcome.kind === 'captcha';
  return ['signed-out', 'other-account', 'firewall', 'permission'].includes(outcome.problem);
}

export function isOver(name: RoundName, { tries, outcome }: Round): boolean {
  if (tries >= ROUNDS[name].tries || needsPerson(outcome)) return true;
  if (outcome.kind === 'missing') return name !== 'check';
  return !['unreadable', 'no-editor', 'silent', 'cancelled', 'interrupted'].includes(outcome.kind);
}

export interface Turn {
  round: RoundName;
  dueAt: number;
}

function turnIn(log: DayLog, name: RoundName, opensAt: number): Turn | undefined {
  const round = log.rounds[name];
  if (!round) return { round: name, dueAt: opensAt };
  return isOver(name, round) ? undefined : { round: name, dueAt: round.nextAt };
}

/** The schedule's presses of a day that may have sent something. */
export function sentOn(facts: Facts, day: Day): Attempt[] {
  return pressesOn(facts, day)
    .filter(({ bySchedule, attempt }) => bySchedule && attempt.state !== 'not-sent')
    .map(({ attempt }) => attempt);
}

/** Whether a day is free of every post, unknown result and spent retry that forbids a scheduled press. */
export function mayPress(facts: Facts, day: Day, now: number): boolean {
  const { series, progress } = facts;
  if (!series.scheduled || now < day.runAt || now >= lastPressAt(day)) return false;
  if (statusOn(facts, day, now).state !== 'to-come') return false;
  // A post that was since deleted, rejected or dated on another day is for the author to look into.
  const hadPost = pressesOn(facts, day).some(({ attempt }) => attempt.post || attempt.vouched);
  if (hadPost || logOf(progress, day.date).told.filled) return false;
  const [first, again] = sentOn(facts, day);
  return !first || (!again && first.state === 'released' && first.releasedBy === 'retry-gate');
}

function nextPress(facts: Facts, day: Day, log: DayLog): Turn | undefined {
  if (sentOn(facts, day).length > 0) return turnIn(log, 'retry', day.runAt);
  const { run } = log.rounds;
  if (!run || !isOver('run', run)) return turnIn(log, 'run', day.runAt);
  // A run that began late keeps its distance to the second chance, as far as the deadline allows.
  const isLate = run.startedAt >= day.secondAt;
  const planned = isLate ? run.startedAt + day.secondAt - day.runAt : day.secondAt;
  return turnIn(log, 'second', Math.max(run.nextAt, Math.min(planned, day.deadlineAt - 3 * MINUTE)));
}

function nextGate(facts: Facts, day: Day, log: DayLog): Turn | undefined {
  const [attempt, again] = sentOn(facts, day);
  if (again || attempt?.state !== 'unconfirmed' || attempt.isRetry) return undefined;
  const lastSignalAt = (attempt.reply?.at ?? attempt.pressedAt) + facts.progress.skew;
  return turnIn(log, 'gate', Math.max(day.secondAt, lastSignalAt + GATE_WAIT_MS));
}

/** The schedule's next try for a day, if there is to be one. */
export function nextTurn(facts: Facts, day: Day, now: number): Turn | undefined {
  if (!facts.series.scheduled) return undefined;
  const log = logOf(facts.progress, day.date);
  // The captcha's tab is the author's now, and solving it publishes.
  if (Object.values(log.rounds).some(({ outcome }) => outcome.kind === 'captcha')) return undefined;
  const isClear = mayPress(facts, day, Math.max(now, day.runAt));
  const check = isClear && now < day.runAt ? turnIn(log, 'check', day.checkAt) : undefined;
  if (check && check.dueAt < day.runAt) return check;
  const turn = isClear ? nextPress(facts, day, log) : nextGate(facts, day, log);
  return turn && Math.max(now, turn.dueAt) < lastPressAt(day) ? turn : undefined;
}
