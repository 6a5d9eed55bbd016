import { millisecondsInHour } from 'date-fns/constants';
import type { Tone } from '../../../components/Icon';
import { keyFor, t } from '../../../locales/translate';
import { type Day, dayAt } from '../model/calendar';
import { type DayState, type DayStatus, isFilled, statusOn } from '../model/day-status';
import type { Facts } from '../model/model';
import { type Obstacle, obstacleOn } from '../model/obstacle';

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
  obstacle?: Obstacle;
  tone: Tone;
}

export function todayOf(facts: Facts, localNow: number): Today | undefined {
  const now = localNow + facts.progress.skew;
  const day = dayAt(facts.series, now);
  if (!day) return undefined;
  const status = statusOn(facts, day, now);
  const leftMs = day.deadlineAt - now;
  const obstacle = obstacleOn(facts, day, now);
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
