import type { JSX } from 'preact';
import { Icon } from '../../../components/Icon';
import { t } from '../../../locales/translate';
import { describeOutcome, formatTimeLeft } from '../background/words';
import type { Facts } from '../model/model';
import { nextTurn } from '../model/rounds';
import { Details } from './Details';
import { dayStateName, formatClock, type Today } from './day-words';
import './today.css';

/** Today's state and the time left. */
export function TodayLine({ facts, today, named }: { facts: Facts; today: Today; named?: boolean }): JSX.Element {
  const { series } = facts;
  const { day, status, leftMs, obstacle, tone } = today;
  const now = day.deadlineAt - leftMs;
  const turn = nextTurn(facts, day, now);
  const pressAt = turn && Math.max(now, turn.round === 'check' ? day.runAt : turn.dueAt);
  // A post from another device would not have been seen.
  const isUnread = facts.progress.look?.problem !== undefined;
  const details = [
    status.state === 'to-come' ? t(isUnread ? 'seriesNotSeen' : 'seriesNotYet') : dayStateName(status.state),
    tone !== 'ok' && leftMs > 0 && t('seriesTimeLeft', formatTimeLeft(leftMs)),
    pressAt && t(now < day.runAt ? 'seriesNextRun' : 'seriesNextTry', formatClock(pressAt, series.zone)),
  ];
  return (
    <div class="today-line">
      <div class="entry">
        <Icon tone={tone} />
        <div>
          <strong>
            {named ? t('seriesNamedDay', series.name, day.number, series.length) : t('seriesToday', day.number)}
          </strong>
          <p class="muted small">
            <Details parts={details} />
          </p>
        </div>
      </div>
      {obstacle && <p class="note">{describeOutcome(obstacle, series.zone)}</p>}
    </div>
  );
}
