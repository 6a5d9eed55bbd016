import type { JSX } from 'preact';
import { type Choice, Select } from '../../../components/dashboard/parts/fields';
import { formatDay, plural } from '../../../components/dashboard/words';
import { PostLink } from '../../../components/PostLink';
import { t } from '../../../locales/translate';
import type { Clash, Settlement } from '../background/clashes';

/** By the outline's title. */
export type Settlements = Map<string, Settlement | ''>;

interface Props {
  clashes: Clash[];
  chosen: Settlements;
  onChange(chosen: Settlements): void;
}

export function Clashes({ clashes, chosen, onChange }: Props): JSX.Element {
  const choices: Choice[] = [
    ['', t('seriesClashOpen')],
    ['repeats', t('seriesClashRepeats')],
    ['again', t('seriesClashAgain')],
  ];
  const choose = (some: Clash[]) => (value: string) =>
    onChange(new Map([...chosen, ...some.map(({ title }) => [title, value as Settlement] as const)]));
  const [shared, other] = new Set(clashes.map(({ title }) => chosen.get(title) ?? ''));
  return (
    <section class="clashes stack">
      <h3>{plural('seriesClashes', clashes.length)}</h3>
      <p class="muted small">{t('seriesClashHint')}</p>
      {clashes.length > 1 && (
        <Select
          label={t('seriesClashAll')}
          choices={choices}
          value={other === undefined ? shared : ''}
          onChange={choose(clashes)}
        />
      )}
      {clashes.map((clash) => {
        const [post] = clash.posts;
        return (
          <div key={clash.day} class="clash">
            <Select
              label={t('seriesDay', clash.day)}
              choices={choices}
              value={chosen.get(clash.title)}
              onChange={choose([clash])}
            />
            {post && (
              <p class="small">
                <PostLink title={post.title} url={post.url} /> <span class="muted">{formatDay(post.at)}</span>
              </p>
            )}
          </div>
        );
      })}
    </section>
  );
}
