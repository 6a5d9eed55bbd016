import type { JSX } from 'preact';
import { formatAge, formatDay, formatNumber } from '../../../components/dashboard/words';
import { t } from '../../../locales/translate';
import { SOURCES, type SourceName } from '../model/model';
import type { Outcome } from '../model/outcome';

export function Figures({ outcome, sources }: { outcome: Outcome; sources: SourceName[] }): JSX.Element {
  const { restored, total, oldestSince } = outcome;
  const absent = SOURCES.find((name) => !sources.includes(name));
  return (
    <div class="stack">
      <dl class="stack">
        <div>
          <dt>{t('listingsRestored')}</dt>
          <dd class="figure">
            {total > 0 ? t('listingsRestoredOf', formatNumber(restored), formatNumber(total)) : '–'}
          </dd>
          <dd class="muted small">{t('listingsRestoredHint')}</dd>
        </div>
        <div>
          <dt>{t('listingsOldest')}</dt>
          <dd class="figure">{oldestSince === undefined ? '–' : formatAge(oldestSince, Date.now())}</dd>
          <dd class="muted small">
            {oldestSince === undefined ? t('listingsNoneStuck') : t('listingsOldestSince', formatDay(oldestSince))}
          </dd>
        </div>
      </dl>
      {absent && <p class="note">{t(`listingsWithout_${absent}`)}</p>}
    </div>
  );
}
