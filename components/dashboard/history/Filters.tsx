import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Entry, type Filter, type HistoryState, ownersIn } from '../../../history/files/entries';
import { t } from '../../../locales/translate';
import { db } from '../../../runtime/database';
import { useLive } from '../../use-live';
import { type Choice, Input, Select } from '../parts/fields';
import { platformChoices } from '../parts/PlatformSelect';
import { HISTORY_TONES, stateName } from '../parts/tables';
import { useAccountNames } from '../use-account-names';

interface Props {
  filter: Filter;
  catalog?: Entry[];
  onChange(filter: Filter): void;
}

export function Filters({ filter, catalog, onChange }: Props): JSX.Element {
  // A platform whose only press failed has no post yet.
  const used = useLive(() => db.platforms.filter(({ usedAt }) => usedAt !== undefined).primaryKeys()) ?? [];
  const owners = useMemo(() => ownersIn(catalog ?? []), [catalog]);
  const nameOf = useAccountNames();
  const accounts = [...owners]
    .filter(([platform]) => !filter.platform || platform === filter.platform)
    .flatMap(([platform, ids]) =>
      [...ids].filter(Boolean).map((account): Choice => [account, nameOf({ platform, account })]),
    );
  const states = Object.keys(HISTORY_TONES) as HistoryState[];
  const withAny = (choices: Choice[]): Choice[] => [['', t('filterAny')], ...choices];
  const bind = (field: keyof Filter): { value?: string; onChange(value: string): void } => ({
    value: filter[field],
    onChange: (value) => onChange({ ...filter, ...(field === 'platform' && { account: '' }), [field]: value }),
  });
  return (
    <search class="filters">
      <Input type="search" label={t('searchTitles')} {...bind('text')} />
      <Select
        label={t('labelPlatform')}
        choices={withAny(platformChoices(new Set([...owners.keys(), ...used])))}
        {...bind('platform')}
      />
      <Select label={t('labelAccount')} choices={withAny([...new Map(accounts)])} {...bind('account')} />
      <Select
        label={t('labelState')}
        choices={withAny(states.map((state) => [state, stateName(state)]))}
        {...bind('state')}
      />
      <Input type="date" label={t('labelFrom')} {...bind('from')} />
      <Input type="date" label={t('labelTo')} {...bind('to')} />
    </search>
  );
}
