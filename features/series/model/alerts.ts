import { millisecondsInHour as HOUR, millisecondsInMinute as MINUTE } from 'date-fns/constants';
import type { Level } from '../../../core/alert';
import type { Day } from './calendar';
import { type DayStatus, isFilled, pressesOn, statusOn } from './day-status';
import { type DayLog, type Facts, logOf, type Outcome, type RoundName } from './model';
import { isOver, needsPerson, nextTurn } from './rounds';

type News =
  | { kind: 'confirmed' | 'rescued' | 'covered' }
  | { kind: 'unknown' | 'in-review' | 'refused' | 'reserve-skipped' | 'reminder' | 'missed' }
  | { kind: 'outcome'; round: RoundName; outcome: Outcome };

/** Something to tell the author about a day. `name` makes it once only. */
export type SeriesAlert = News & { name: string; level: Level; dueAt: number };

/** Before the deadline of a day that is not filled. Only the latest that is due is told. */
const REMINDERS: { leftMs: number; level: Level }[] = [
  { leftMs: 3 * HOUR, level: 'warn' },
  { leftMs: HOUR, level: 'error' },
  { leftMs: 15 * MINUTE, level: 'error' },
];

/** A post that is confirmed later than this after its deadline is no longer news, nor a sign of life. */
const GOOD_NEWS_MS = HOUR;

function goodNews({ rounds }: DayLog, status: DayStatus, facts: Facts, day: Day): SeriesAlert {
  const presses = pressesOn(facts, day);
  const bySchedule = presses.some((press) => press.bySchedule && press.attemptId === status.post?.attemptId);
  const wasHard = bySchedule && (presses.length > 1 || rounds.second !== undefined || rounds.later !== undefined);
  const kind = status.state === 'reserve' ? 'covered' : wasHard ? 'rescued' : 'confirmed';
  return { kind, name: 'filled', level: kind === 'confirmed' ? 'ok' : 'warn', dueAt: day.opensAt };
}

function levelOf(round: RoundName, outcome: Outcome, hasSecondChance: boolean): Level {
  if (needsPerson(outcome)) return 'error';
  if (round === 'check') return outcome.kind === 'missing' && outcome.reserves === 0 ? 'error' : 'warn';
  // Only the author can mend a draft, whereas a platform may recover by the second chance.
  const mayPass = ['silent', 'unreadable', 'no-editor', 'interrupted'].includes(outcome.kind);
  return mayPass && hasSecondChance ? 'warn' : 'error';
}

function roundAlerts(facts: Facts, day: Day, log: DayLog, now: number): SeriesAlert[] {
  const planned = ['check', 'run', 'second', 'retry'] as const;
  return [...planned, 'later' as const].flatMap((name): SeriesAlert[] => {
    const round = log.rounds[name];
    if (!round || !isOver(name, round)) return [];
    const { outcome } = round;
    // A refusal is told with its attempt.
    if (['ready', 'sent', 'cancelled', 'refused'].includes(outcome.kind)) return [];
    if (name === 'later') {
      const isNews =
        outcome.kind !== 'interrupted' && !planned.some((each) => log.rounds[each]?.outcome.kind === outcome.kind);
      return isNews
        ? [{ kind: 'outcome', round: name, outcome, name: `later ${outcome.kind}`, level: 'error', dueAt: 0 }]
        : [];
    }
    const level = levelOf(name, outcome, name === 'run' && nextTurn(facts, day, now) !== undefined);
    return [{ kind: 'outcome', round: name, outcome, name, level, dueAt: 0 }];
  });
}

function attemptAlerts(facts: Facts, day: Day): SeriesAlert[] {
  return pressesOn(facts, day).flatMap(({ attempt: { id, state }, bySchedule }): SeriesAlert[] => {
    const once = { name: `${state} ${id}`, dueAt: 0 };
    if (state === 'unconfirmed') return [{ ...once, kind: 'unknown', level: 'warn' }];
    if (state === 'in-review' || state === 'scheduled') return [{ ...once, kind: 'in-review', level: 'warn' }];
    // A person who pressed has the refusal in front of them.
    const isRefused = state === 'rejected' || (state === 'failed' && bySchedule);
    return isRefused ? [{ ...once, kind: 'refused', level: 'error' }] : [];
  });
}

function reminders({ series }: Facts, day: Day, now: number): SeriesAlert[] {
  const all = REMINDERS.map(({ leftMs, level }) => ({
    kind: 'reminder' as const,
    name: `left ${leftMs / MINUTE}`,
    level,
    dueAt: Math.max(day.opensAt, day.deadlineAt - leftMs),
  }));
  const latest = all.findLastIndex(({ dueAt }) => dueAt <= now);
  // A day is not late before its run.
  return all.slice(Math.max(0, latest)).filter(({ dueAt }) => !series.scheduled || dueAt > day.runAt);
}

function alertsOn(facts: Facts, day: Day, log: DayLog, now: number): SeriesAlert[] {
  const status = statusOn(facts, day, now);
  const skipped: SeriesAlert[] =
    log.skipped.length > 0 ? [{ kind: 'reserve-skipped', name: 'skipped', level: 'warn', dueAt: 0 }] : [];
  if (isFilled(status)) {
    return now < day.deadlineAt + GOOD_NEWS_MS ? [goodNews(log, status, facts, day), ...skipped] : [];
  }
  const missed: SeriesAlert = { kind: 'missed', name: 'missed', level: 'error', dueAt: day.deadlineAt };
  if (now >= day.deadlineAt) return [missed];
  const events = [...roundAlerts(facts, day, log, now), ...attemptAlerts(facts, day), ...skipped];
  return [...events, ...reminders(facts, day, now), missed];
}

/** What is still to be told about a day, now or later. */
export function untold(facts: Facts, day: Day, now: number): SeriesAlert[] {
  const log = logOf(facts.progress, day.date);
  return alertsOn(facts, day, log, now).filter(({ name }) => !log.told[name]);
}
