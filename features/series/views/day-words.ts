import { millisecondsInHour } from 'date-fns/constants';
import type { Tone } from '../../../components/Icon';
import { keyFor, t } from '../../../locales/translate';
import { type Day, dayAt } from '../model/calendar';
import { type DayState, isFilled, type Standing, standingOn } from '../model/day-status';
import { type Facts, logOf, type Outcome } from '../model/model';
import { isOver } from '../model/rounds';

export const DAY_TONES: Record<DayState, Tone> = {
  confirmed: 'ok',
  reserve: 'busy',
  unconfirmed: 'warn',
  missed: 'bad',
  'to-come': 'plain',
};

export const dayStateName = (state: DayState): string => t(keyFor('seriesState', state));

// A day's date is the series', wherever the computer is.
const shortDates = new Intl.DateTimeFormat(t('language'), { month: 'short', day: 'numeric', timeZone: 'UTC' });
export const formatDate = (date: string): string => shortDates.format(new Date(date));

export function formatClock(at: number, timeZone: string): string {
  return new Intl.DateTimeFormat(t('language'), { timeStyle: 'short', hourCycle: 'h23', timeZone }).format(at);
}

export interface Today {
  day: Day;
  standing: Standing;
  leftMs: number;
  /** Why the schedule's latest round did not get the day further. */
  trouble?: Outcome;
  tone: Tone;
}

export function todayOf(facts: Facts, localNow: number): Today | undefined {
  const now = localNow + facts.progress.skew;
  const day = dayAt(facts.series, now);
  if (!day) return undefined;
  const standing = standingOn(facts, day, now);
  const leftMs = day.deadlineAt - now;
  const { rounds } = logOf(facts.progress, day.date);
  const name = (['retry', 'second', 'run', 'check'] as const).find((each) => rounds[each]);
  const round = name && rounds[name];
  const isStuck = name && round && isOver(name, round) && !['ready', 'sent', 'cancelled'].includes(round.outcome.kind);
  const trouble = isStuck && standing.state === 'to-come' ? round.outcome : undefined;
  const isUrgent = leftMs <= millisecondsInHour;
  const isDoubtful = trouble || standing.state === 'unconfirmed';
  return {
    day,
    standing,
    leftMs,
    trouble,
    tone: isFilled(standing) ? 'ok' : isUrgent ? 'bad' : isDoubtful ? 'warn' : 'plain',
  };
}
