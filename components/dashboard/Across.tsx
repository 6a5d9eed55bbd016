import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { isPublished } from '../../core/identity';
import type { Post, RepeatingTitle } from '../../core/model';
import { postsOf } from '../../history/data/search';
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

function Piece({
  posts,
  platforms,
  onOpen,
}: {
  posts: Post[];
  platforms: string[];
  onOpen(post: Post): void;
}): JSX.Element {
  return (
    <tr>
      <th scope="row" class="wide">
        {posts[0]?.title}
      </th>
      {platforms.map((id) => {
        const post = posts.find(({ platform }) => platform === id);
        return (
          <td key={id}>
            {post ? (
              <button type="button" class="row-link" onClick={() => onOpen(post)}>
                <StatePill state={post.state} />
              </button>
            ) : (
              <span class="pill missing">{t('missing')}</span>
            )}
          </td>
        );
      })}
    </tr>
  );
}

function Matrix({ catalog, repeating }: { catalog: Entry[]; repeating: RepeatingTitle[] }): JSX.Element {
  const [{ text, missingOn, limit }, setQuery] = useState({ text: '', missingOn: '', limit: PAGE_ROWS });
  const [opened, setOpened] = useState<Post>();
  const platforms = useMemo(() => [...ownersIn(catalog).keys()].sort(), [catalog]);
  const pieces = useMemo(() => piecesIn(catalog, new Set(repeating.map(({ key }) => key))), [catalog, repeating]);
  const found = useMemo(() => {
    const matches = matcher({ text });
    const isThere = (entry: Entry): boolean => entry.platform === missingOn && isPublished(entry);
    return pieces.filter((piece) => piece.some(matches) && !piece.some(isThere));
  }, [pieces, text, missingOn]);
  const rows = useLive(async () => {
    const shown = found.slice(0, limit);
    const posts = await postsOf(shown.flat());
    return shown.map(({ length }) => posts.splice(0, length).filter((post) => post !== undefined));
  }, [found, limit]);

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
      {rows?.length === 0 && <NoMatch />}
      {rows && rows.length > 0 && (
        <>
          <Table label={t('acrossTitle')} headings={[t('labelTitle'), ...platforms.map(platformName)]}>
            {rows.map((posts) => (
              <Piece
                key={`${posts[0]?.platform} ${posts[0]?.id}`}
                posts={posts}
                platforms={platforms}
                onOpen={setOpened}
              />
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
  if (!catalog || !repeating) return <Loading />;
  return catalog.length > 0 ? (
    <Matrix catalog={catalog} repeating={repeating} />
  ) : (
    <Empty glyph="grid" heading={t('acrossEmpty')} hint={t('acrossEmptyHint')} />
  );
}
