import { millisecondsInHour } from 'date-fns/constants';
import type { Tone } from '../../../components/Icon';
import { keyFor, t } from '../../../locales/translate';
import { type Day, dayAt } from '../model/calendar';
import { type DayState, type DayStatus, isFilled, statusOn } from '../model/day-status';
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
  status: DayStatus;
  leftMs: number;
  /** Why the schedule's latest round did not get the day further. */
  obstacle?: Outcome;
  tone: Tone;
}

export function todayOf(facts: Facts, localNow: number): Today | undefined {
  const now = localNow + facts.progress.skew;
  const day = dayAt(facts.series, now);
  if (!day) return undefined;
  const status = statusOn(facts, day, now);
  const leftMs = day.deadlineAt - now;
  const { rounds } = logOf(facts.progress, day.date);
  const name = (['retry', 'second', 'run', 'check'] as const).find((each) => rounds[each]);
  const round = name && rounds[name];
  const isStuck = name && round && isOver(name, round) && !['ready', 'sent', 'cancelled'].includes(round.outcome.kind);
  const obstacle = isStuck && status.state === 'to-come' ? round.outcome : undefined;
  const isUrgent = leftMs <= millisecondsInHour;
  const isDoubtful = obstacle || status.state === 'unconfirmed';
  return {
    day,
    status,
    leftMs,
    obstacle,
    tone: isFilled(status) ? 'ok' : isUrgent ? 'bad' : isDoubtful ? 'warn' : 'plain',
  };
}
