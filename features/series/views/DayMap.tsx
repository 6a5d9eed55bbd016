import type { JSX } from 'preact';
import { t } from '../../../locales/translate';
import { type Day, daysOf } from '../model/calendar';
import { type DayState, statusOn } from '../model/day-status';
import type { Facts } from '../model/model';
import { DAY_TONES, dayStateName, formatDate } from './day-words';

/** Colour is never the only sign of a state. */
const MARKS: Record<DayState, string> = { confirmed: '✓', reserve: 'R', unconfirmed: '?', missed: '✕', 'to-come': '' };

export function DayMap({ facts, today, onOpen }: { facts: Facts; today?: Day; onOpen(day: Day): void }): JSX.Element {
  const now = Date.now() + facts.progress.skew;
  const days = daysOf(facts.series).map((day) => ({ day, state: statusOn(facts, day, now).state }));
  return (
    <>
      <ol class="day-map">
        {days.map(({ day, state }) => (
          <li key={day.date}>
            <button
              type="button"
              class={DAY_TONES[state]}
              aria-current={day === today ? 'date' : undefined}
              onClick={() => onOpen(day)}
            >
              <b>{day.number}</b> <span class="small">{formatDate(day.date)}</span>{' '}
              <span class="mark" aria-hidden="true">
                {MARKS[state]}
              </span>
              <span class="unseen">{dayStateName(state)}</span>
            </button>
          </li>
        ))}
      </ol>
      <ul class="actions legend">
        {(Object.keys(MARKS) as DayState[]).map((state) => (
          <li key={state} class={`pill ${DAY_TONES[state]}`}>
            <span aria-hidden="true">{MARKS[state]} </span>
            {t('seriesLegend', dayStateName(state), days.filter((each) => each.state === state).length)}
          </li>
        ))}
      </ul>
    </>
  );
}
