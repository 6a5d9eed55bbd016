import { TZDate } from '@date-fns/tz';
import { millisecondsInMinute } from 'date-fns/constants';
import { lightFormat } from 'date-fns/lightFormat';
import type { Series } from './model';

/** One day of a series, with its moments. */
export interface Day {
  /** Counts from 1. */
  number: number;
  date: string;
  opensAt: number;
  checkAt: number;
  runAt: number;
  secondAt: number;
  /** The first moment that is too late. */
  deadlineAt: number;
  endsAt: number;
}

type Timing = Pick<Series, 'start' | 'length' | 'zone' | 'deadline' | 'checkAt' | 'runAt' | 'secondAt'>;

export function dateIn(zone: string, at: number): string {
  return lightFormat(new TZDate(at, zone), 'yyyy-MM-dd');
}

function build({ start, length, zone, ...times }: Timing): Day[] {
  const [year = 0, month = 1, first = 1] = start.split('-').map(Number);
  const moment = (offset: number, time: string): number => {
    const [hours = 0, minutes = 0] = time.split(':').map(Number);
    return new TZDate(year, month - 1, first + offset, hours, minutes, zone).getTime();
  };
  return Array.from({ length }, (_, offset) => ({
    number: offset + 1,
    date: dateIn(zone, moment(offset, '12:00')),
    opensAt: moment(offset, '00:00'),
    checkAt: moment(offset, times.checkAt),
    runAt: moment(offset, times.runAt),
    secondAt: moment(offset, times.secondAt),
    deadlineAt: moment(offset, times.deadline) + millisecondsInMinute,
    endsAt: moment(offset + 1, '00:00'),
  }));
}

// Zone arithmetic is slow, and the days are asked for after every change.
const built = new Map<string, Day[]>();

export function daysOf(series: Timing): Day[] {
  const { start, length, zone, deadline, checkAt, runAt, secondAt } = series;
  const key = `${start} ${length} ${zone} ${deadline} ${checkAt} ${runAt} ${secondAt}`;
  const days = built.get(key) ?? build(series);
  built.set(key, days);
  return days;
}

export function dayAt(series: Timing, at: number): Day | undefined {
  return daysOf(series).find(({ opensAt, endsAt }) => opensAt <= at && at < endsAt);
}
