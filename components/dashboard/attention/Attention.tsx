import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { t } from '../../../locales/translate';
import { FeatureViews } from '../../feature-views';
import { Empty } from '../parts/panels';
import { formatNumber } from '../words';
import { sourcesWith } from './sources';

function useItems(): JSX.Element[] | undefined {
  const groups = sourcesWith(useContext(FeatureViews)).map((source) => source());
  return groups.every((group) => group !== undefined) ? groups.flat() : undefined;
}

export function AttentionCount(): JSX.Element | null {
  const count = useItems()?.length;
  return count ? <span class="count">{formatNumber(count)}</span> : null;
}

export function Attention(): JSX.Element | null {
  const items = useItems();
  if (!items) return null;
  if (items.length > 0) return <ul class="attention">{items}</ul>;
  return (
    <Empty glyph="shield" heading={t('allClear')} hint={t('allClearHint')}>
      <a class="button" href="#history">
        {t('seeHistory')}
      </a>
    </Empty>
  );
}
