import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { isPublished } from '../../core/identity';
import type { Post, RepeatingTitle } from '../../core/model';
import { type Coverage, type Presence, presenceOn, readCoverage } from '../../history/data/coverage';
import { type HistoryItem, itemOfPress, postsOf } from '../../history/data/search';
import { type Entry, matcher, ownersIn, piecesIn } from '../../history/files/entries';
import { t } from '../../locales/translate';
import { platformName } from '../../platforms/support/lookup';
import { db } from '../../runtime/database';
import { useLive } from '../use-live';
import { PostDetails } from './history/PostDetails';
import { Input, Select } from './parts/fields';
import { platformChoices } from './parts/PlatformSelect';
import { Empty, Loading, NoMatch } from './parts/panels';
import { More, PAGE_ROWS, StatePill, Table } from './parts/tables';
import { useCatalog } from './use-catalog';

interface CellProps {
  presence: Presence;
  post?: Post;
  onOpen(item: HistoryItem): void;
}

function Cell({ presence, post, onOpen }: CellProps): JSX.Element {
  const item = presence.kind === 'open' ? itemOfPress(presence.attempt) : post;
  if (!item)
    return presence.kind === 'missing' ? (
      <span class="pill missing">{t('missing')}</span>
    ) : (
      <span class="pill">{t('presenceUnknown')}</span>
    );
  return (
    <button type="button" class="row-link" onClick={() => onOpen(item)}>
      {presence.kind === 'open' ? (
        <span class="pill warn">{t('presenceUnknown')}</span>
      ) : (
        <StatePill state={item.state} />
      )}
    </button>
  );
}

interface MatrixProps {
  catalog: Entry[];
  repeating: RepeatingTitle[];
  coverage: Coverage;
}

function Matrix({ catalog, repeating, coverage }: MatrixProps): JSX.Element {
  const [{ text, missingOn, limit }, setQuery] = useState({ text: '', missingOn: '', limit: PAGE_ROWS });
  const [opened, setOpened] = useState<HistoryItem>();
  const withPosts = useMemo(() => [...ownersIn(catalog).keys()], [catalog]);
  const platforms = [...new Set([...withPosts, ...coverage.isKnown.keys()])].sort();
  const pieces = useMemo(() => piecesIn(catalog, new Set(repeating.map(({ key }) => key))), [catalog, repeating]);
  const found = useMemo(() => {
    const matches = matcher({ text });
    const lacks = (piece: Entry[]): boolean =>
      !piece.some((entry) => entry.platform === missingOn && isPublished(entry)) &&
      presenceOn(missingOn, piece, coverage).kind !== 'open';
    return pieces.filter((piece) => piece.some(matches) && (!missingOn || lacks(piece)));
  }, [pieces, text, missingOn, coverage]);
  const rows = useLive(async () => {
    const shown = found.slice(0, limit);
    const posts = await postsOf(shown.flat());
    return shown.map((piece) => ({ piece, posts: posts.splice(0, piece.length).filter((post) => post !== undefined) }));
  }, [found, limit]);
  const unknown = platforms.filter((id) => !coverage.isKnown.get(id));

  return (
    <>
      <search class="filters">
        <Input
          type="search"
          label={t('searchTitles')}
          value={text}
          onChange={(next) => setQuery({ text: next, missingOn, limit: PAGE_ROWS })}
        />
        <Select
          label={t('missingOn')}
          value={missingOn}
          choices={[['', t('showAll')], ...platformChoices(platforms)]}
          onChange={(next) => setQuery({ text, missingOn: next, limit: PAGE_ROWS })}
        />
      </search>
      {unknown.length > 0 && (
        <p class="muted small">
          {t('acrossUnknown', unknown.map(platformName).join(', '))} <a href="#platforms">{t('seePlatforms')}</a>
        </p>
      )}
      {rows?.length === 0 && <NoMatch />}
      {rows && rows.length > 0 && (
        <>
          <Table isPinned label={t('acrossTitle')} headings={[t('labelTitle'), ...platforms.map(platformName)]}>
            {rows.map(({ piece, posts }) => (
              <tr key={`${piece[0]?.platform} ${piece[0]?.id}`}>
                <th scope="row" class="wide">
                  {posts[0]?.title}
                </th>
                {platforms.map((id) => (
                  <td key={id}>
                    <Cell
                      presence={presenceOn(id, piece, coverage)}
                      post={posts.find(({ platform }) => platform === id)}
                      onOpen={setOpened}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </Table>
          <More
            shown={rows.length}
            total={found.length}
            onMore={() => setQuery({ text, missingOn, limit: limit + PAGE_ROWS })}
          />
        </>
      )}
      {opened && <PostDetails item={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

export function Across(): JSX.Element {
  const catalog = useCatalog();
  const repeating = useLive(() => db.repeatingTitles.toArray());
  const coverage = useLive(readCoverage);
  if (!catalog || !repeating || !coverage) return <Loading />;
  return catalog.length > 0 ? (
    <Matrix catalog={catalog} repeating={repeating} coverage={coverage} />
  ) : (
    <Empty glyph="grid" heading={t('acrossEmpty')} hint={t('acrossEmptyHint')} />
  );
}
