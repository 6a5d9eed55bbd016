/*
 * check ×5 → run ×3 → second ×3 → later …
 *              └─────────┴──────────┴─ a request left, result unknown → gate … ─released→ retry ×3 → later …
 *
 * - A try is repeated only where it provably sent nothing, or was clearly refused and the draft has changed since.
 * - Once a request has left with an unknown result, only the retry gate leads to another, for the same draft, once.
 * - Nothing is pressed for a day that has a post, or after its deadline. Until then, no obstacle ends the tries.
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
  later: { tries: 1, gapMs: 20 * SECOND },
};

/** Nothing tells us that an obstacle on the platform has gone, so it is looked at this often. */
const LATER_GAP_MS = 15 * MINUTE;
/** Time to undo a change before the try that it brings forward. */
const AFTER_EDIT_MS = MINUTE;
/** A platform that has refused this many wordings is left to the author. */
const MAX_REFUSALS = 3;

/** After a try that was cut short, a request that nobody saw has this long to show in the list. */
export const INTERRUPTED_WAIT_MS = 2 * MINUTE;
/** A press needs this long to be dated on its own day. */
const LAST_PRESS_MS = 30 * SECOND;
/** An overloaded platform can store a post minutes after its gateway gave up. */
const GATE_WAIT_MS = 5 * MINUTE;

export const lastPressAt = (day: Day): number => day.deadlineAt - LAST_PRESS_MS;

/** The day's last try begins here. */
export const lastTryAt = (day: Day): number => day.deadlineAt - 3 * MINUTE;

export const triedAt = (round: Round): number => round.triedAt ?? round.startedAt;

/** The round that looked at the day's draft last. */
export function latestRound({ rounds }: DayLog): [RoundName, Round] | undefined {
  const all = Object.entries(rounds) as [RoundName, Round][];
  return all.filter(([name]) => name !== 'gate').sort(([, a], [, b]) => triedAt(b) - triedAt(a))[0];
}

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

/** A round that has used up its tries goes on at a slower pace, up to the day's last try. */
function slowTurn(name: RoundName, after: Round, day: Day): Turn | undefined {
  if (triedAt(after) >= lastTryAt(day)) return undefined;
  return { round: name, dueAt: Math.max(after.nextAt, Math.min(triedAt(after) + LATER_GAP_MS, lastTryAt(day))) };
}

/** The author's change gets a try of its own, unless the planned one comes first. */
function orAfterEdit(planned: Turn | undefined, name: RoundName, after: Round, facts: Facts): Turn | undefined {
  const dueAt = Math.max(after.nextAt, (facts.progress.editedAt ?? Infinity) + AFTER_EDIT_MS);
  return dueAt < (planned?.dueAt ?? Infinity) ? { round: name, dueAt } : planned;
}

function requestsOn(facts: Facts, day: Day): Attempt[] {
  return pressesOn(facts, day)
    .filter(({ bySchedule, attempt }) => bySchedule && attempt.state !== 'not-sent')
    .map(({ attempt }) => attempt);
}

export const refusedOn = (facts: Facts, day: Day): Attempt[] =>
  requestsOn(facts, day).filter(({ state }) => state === 'failed');

/** The schedule's presses of a day, from the first that may have made a post. */
export function sentOn(facts: Facts, day: Day): Attempt[] {
  const requests = requestsOn(facts, day);
  const first = requests.findIndex(({ state }) => state !== 'failed');
  return first < 0 ? [] : requests.slice(first);
}

/** Whether a day is free of every post, unknown result and spent retry that forbids a scheduled press. */
export function mayPress(facts: Facts, day: Day, now: number): boolean {
  const { series, progress } = facts;
  if (!series.scheduled || now < day.runAt || now >= lastPressAt(day)) return false;
  if (statusOn(facts, day, now).state !== 'to-come' || logOf(progress, day.date).told.filled) return false;
  // A post that was since deleted, rejected or dated on another day is for the author to look into.
  const hadPost = pressesOn(facts, day).some(({ attempt }) => attempt.post || attempt.vouched);
  if (hadPost || refusedOn(facts, day).length >= MAX_REFUSALS) return false;
  const [first, again] = sentOn(facts, day);
  return !first || (!again && first.state === 'released' && first.releasedBy === 'retry-gate');
}

function nextCheck(facts: Facts, day: Day, log: DayLog): Turn | undefined {
  const planned = turnIn(log, 'check', day.checkAt);
  return log.rounds.check ? orAfterEdit(planned, 'check', log.rounds.check, facts) : planned;
}

function secondChanceAt(run: Round, day: Day): number {
  // A run that began late keeps its distance to the second chance, as far as the deadline allows.
  const isLate = run.startedAt >= day.secondAt;
  const planned = isLate ? run.startedAt + day.secondAt - day.runAt : day.secondAt;
  return Math.min(planned, lastTryAt(day));
}

function nextPress(facts: Facts, day: Day, log: DayLog): Turn | undefined {
  const isRetry = sentOn(facts, day).length > 0;
  const first = turnIn(log, isRetry ? 'retry' : 'run', day.runAt);
  const [, latest] = latestRound(log) ?? [];
  if (first || !latest) return first;
  const { run } = log.rounds;
  const second = run && !isRetry ? turnIn(log, 'second', Math.max(latest.nextAt, secondChanceAt(run, day))) : undefined;
  return orAfterEdit(second ?? slowTurn('later', latest, day), 'later', latest, facts);
}

function nextGate(facts: Facts, day: Day, log: DayLog): Turn | undefined {
  const [attempt, again] = sentOn(facts, day);
  if (again || attempt?.state !== 'unconfirmed' || attempt.isRetry) return undefined;
  // The attempt's times are the computer's. Where its clock has been put forward since, only the round's still hold.
  const signalAt = (attempt.reply?.at ?? attempt.pressedAt) + facts.progress.skew;
  const lastSignalAt = Math.max(signalAt, latestRound(log)?.[1].nextAt ?? 0);
  const { gate } = log.rounds;
  const planned = turnIn(log, 'gate', Math.max(day.secondAt, lastSignalAt + GATE_WAIT_MS));
  return planned ?? (gate && slowTurn('gate', gate, day));
}

/** The schedule's next try for a day, if there is to be one. */
export function nextTurn(facts: Facts, day: Day, now: number): Turn | undefined {
  if (!facts.series.scheduled) return undefined;
  const log = logOf(facts.progress, day.date);
  const isClear = mayPress(facts, day, Math.max(now, day.runAt));
  const check = isClear && now < day.runAt ? nextCheck(facts, day, log) : undefined;
  if (check && check.dueAt < day.runAt) return check;
  const turn = isClear ? nextPress(facts, day, log) : nextGate(facts, day, log);
  // The run may have been moved to a later time.
  const dueAt = Math.max(turn?.dueAt ?? Infinity, day.runAt);
  return turn && Math.max(now, dueAt) < lastPressAt(day) ? { ...turn, dueAt } : undefined;
}
