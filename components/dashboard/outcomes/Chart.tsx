import type { JSX } from 'preact';
import { t } from '../../../locales/translate';
import { formatDay, formatNumber, plural } from '../words';

/** One bar a day. Screen readers get the same figures as a list of the days that have any. */
export function Chart({ days, counts }: { days: Date[]; counts: number[] }): JSX.Element {
  // Even, so that the middle line is a whole number.
  const top = Math.ceil(Math.max(1, ...counts) / 2) * 2;
  const ticks = [days[0], days[days.length >> 1], days.at(-1)];
  return (
    <div class="chart">
      <div class="scale muted small" aria-hidden="true">
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{formatNumber(value)}</span>
        ))}
      </div>
      <ol aria-label={t('chartHeading')}>
        {days.map((day, index) => {
          const count = counts[index] ?? 0;
          const label = plural('confirmedOnDay', count, formatDay(day));
          return (
            <li key={day.getTime()} title={label} aria-hidden={count === 0}>
              <span class="bar" style={{ height: `${(count / top) * 100}%` }} />
              <span class="unseen">{label}</span>
            </li>
          );
        })}
      </ol>
      <div class="ticks muted small" aria-hidden="true">
        {ticks.map((day) => day && <span key={day.getTime()}>{formatDay(day)}</span>)}
      </div>
    </div>
  );
}
