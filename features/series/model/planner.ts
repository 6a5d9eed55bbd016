import { millisecondsInDay as DAY, millisecondsInMinute as MINUTE } from 'date-fns/constants';
import { type SeriesAlert, untold } from './alerts';
import { type Day, daysOf } from './calendar';
import { type Facts, logOf, type Progress, type RoundName, type Series } from './model';
import { nextTurn } from './rounds';

export type Action = { dueAt: number } & (
  | { kind: 'look' }
  | { kind: 'tell'; day: Day; alert: SeriesAlert }
  | { kind: 'try'; day: Day; round: RoundName }
  /** A past day was filled unseen: there is nothing to say, and no need to look at it again. */
  | { kind: 'close'; day: Day }
);

/** The computer's time, and a number that differs for each run of the browser. */
export interface Clock {
  now: number;
  session: number;
}

/** Nothing is tried or told on an older read: the author may have posted from another device. */
const FRESH_MS = MINUTE;

/** The days on which something can still happen, up to the first that has not begun. */
export function liveDays(series: Series, progress: Progress, localNow: number): Day[] {
  const now = localNow + progress.skew;
  const days = daysOf(series);
  // A clock that was set back puts filled days in the future.
  const next = days.findIndex(({ opensAt, date }) => opensAt > now && !logOf(progress, date).told.filled);
  return days.slice(0, next < 0 ? undefined : next + 1).filter(({ date, deadlineAt }) => {
    if (deadlineAt <= progress.since) return false;
    if (now < deadlineAt + DAY) return true;
    const { told } = logOf(progress, date);
    return !told.missed && !told.filled;
  });
}

function actionsOn(facts: Facts, day: Day, now: number): Action[] {
  const actions = untold(facts, day, now).map((alert): Action => ({ kind: 'tell', day, alert, dueAt: alert.dueAt }));
  const turn = nextTurn(facts, day, now);
  if (turn) actions.push({ kind: 'try', day, ...turn });
  if (actions.length === 0 && now >= day.deadlineAt + DAY) actions.push({ kind: 'close', day, dueAt: 0 });
  return actions;
}

/** The one thing that a series does next, due by the computer's clock. Telling comes before trying. */
export function nextAction(facts: Facts, clock: Clock): Action | undefined {
  const { series, progress } = facts;
  const { look, skew } = progress;
  const now = clock.now + skew;
  const actions = liveDays(series, progress, clock.now).flatMap((day) => actionsOn(facts, day, now));
  const due = actions.filter(({ dueAt }) => dueAt <= now);
  const action = due.find(({ kind }) => kind !== 'try') ?? due[0] ?? actions.sort((a, b) => a.dueAt - b.dueAt)[0];
  if (!action) return undefined;

  // The clock may have been set while the browser was closed, and was set back if the last look is yet to come.
  const mistrustsClock = look?.session !== clock.session || look.at > clock.now;
  const isStale = due.length > 0 && clock.now - (look?.at ?? 0) > FRESH_MS;
  return mistrustsClock || isStale ? { kind: 'look', dueAt: clock.now } : { ...action, dueAt: action.dueAt - skew };
}
