import type { JSX } from 'preact';
import { SOURCES, type SourceName } from '../../core/listings/model';
import type { Outcome } from '../../core/listings/recovery';
import { t } from '../../locales/translate';
import { formatAge, formatDay, formatNumber } from '../dashboard/words';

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
