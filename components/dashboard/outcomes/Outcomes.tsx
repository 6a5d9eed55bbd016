import { eachDayOfInterval } from 'date-fns/eachDayOfInterval';
import { subDays } from 'date-fns/subDays';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { outcomesSince } from '../../../history/data/outcomes';
import { confirmedByDay } from '../../../history/files/entries';
import { t } from '../../../locales/translate';
import { formatDuration } from '../../format';
import { useLive } from '../../use-live';
import { Select } from '../parts/fields';
import { Loading, Panel } from '../parts/panels';
import { useCatalog } from '../use-catalog';
import { formatNumber, plural } from '../words';
import { Chart } from './Chart';

const PERIODS = [7, 30, 90, 365];

export function Outcomes(): JSX.Element {
  const [period, setPeriod] = useState(30);
  const days = useMemo(() => eachDayOfInterval({ start: subDays(Date.now(), period - 1), end: Date.now() }), [period]);
  const catalog = useCatalog();
  const outcomes = useLive(() => outcomesSince(Number(days[0])), [days]);
  const counts = useMemo(() => catalog && confirmedByDay(catalog, days), [catalog, days]);
  if (!counts || !outcomes) return <Loading />;
  const confirmed = counts.reduce((sum, count) => sum + count, 0);
  const figures = [
    ['figureConfirmed', formatNumber(confirmed)],
    ['figurePrevented', formatNumber(outcomes.prevented)],
    ['figureWait', outcomes.medianMs === undefined ? '–' : formatDuration(outcomes.medianMs)],
    ['figureUnconfirmed', formatNumber(outcomes.unconfirmed)],
  ] as const;
  return (
    <>
      <div class="page-action">
        <Select
          label={t('period')}
          value={String(period)}
          choices={PERIODS.map((length) => [String(length), plural('lastDays', length)])}
          onChange={(value) => setPeriod(Number(value))}
        />
      </div>
      <dl class="figures">
        {figures.map(([name, value]) => (
          <div key={name} class="panel">
            <dt>{t(name)}</dt>
            <dd class="figure">{value}</dd>
            <dd class="muted small">{t(`${name}Hint`)}</dd>
          </div>
        ))}
      </dl>
      <Panel heading={t('chartHeading')} hint={t(confirmed > 0 ? 'chartHint' : 'chartEmpty')}>
        <Chart days={days} counts={counts} />
      </Panel>
    </>
  );
}
