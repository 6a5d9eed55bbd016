import type { JSX } from 'preact';
import { t } from '../../../locales/translate';
import { TodayLine } from './TodayLine';
import { useFreshLook, useSeries } from './use-series';

/** The popup's line for each running series. */
export function TodayCard(): JSX.Element | null {
  const shown = useSeries();
  useFreshLook(shown);
  const lines = shown?.flatMap(({ facts, today }) =>
    today ? (
      <li key={facts.series.id} class="attempt-entry">
        <TodayLine named facts={facts} today={today} />
      </li>
    ) : (
      []
    ),
  );
  if (!lines?.length) return null;
  return (
    <section>
      <h2>{t('seriesTitle')}</h2>
      <ul>{lines}</ul>
    </section>
  );
}
