import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type HistoryItem, searchHistory } from '../../../history/data/search';
import { type Filter, isUndated } from '../../../history/files/entries';
import { t } from '../../../locales/translate';
import { platformName } from '../../../platforms/support/lookup';
import { useLive } from '../../use-live';
import { Empty, Loading, NoMatch } from '../parts/panels';
import { More, PAGE_ROWS, StatePill, Table } from '../parts/tables';
import { useCatalog } from '../use-catalog';
import { formatDay } from '../words';
import { AddPost } from './AddPost';
import { Filters } from './Filters';
import { PostDetails } from './PostDetails';

const keyOf = ({ platform, id }: HistoryItem): string => `${platform} ${id}`;

function Row({ item, onOpen }: { item: HistoryItem; onOpen(): void }): JSX.Element {
  return (
    <tr>
      <td class="wide">
        <button type="button" class="row-link" onClick={onOpen}>
          {item.title || t('untitled')}
        </button>
      </td>
      <td class="muted">{platformName(item.platform)}</td>
      <td>
        <StatePill state={item.state} />
      </td>
      <td class="muted">{isUndated(item) ? t('firstSeen', formatDay(item.at)) : formatDay(item.at)}</td>
    </tr>
  );
}

export function History(): JSX.Element {
  const [{ filter, limit }, setQuery] = useState<{ filter: Filter; limit: number }>({ filter: {}, limit: PAGE_ROWS });
  const [opened, setOpened] = useState<HistoryItem>();
  const [isAdding, setAdding] = useState(false);
  const [isShown, setShown] = useState(false);
  // The newest posts come first: the catalog would hold them up.
  const catalog = useCatalog(isShown);
  const page = useLive(
    () => searchHistory(filter, limit, catalog).finally(() => setShown(true)),
    [filter, limit, catalog],
  );
  const isFiltered = Object.values(filter).some(Boolean);
  const current = opened && (page?.items.find((item) => keyOf(item) === keyOf(opened)) ?? opened);

  return (
    <>
      <button type="button" class="page-action" onClick={() => setAdding(true)}>
        {t('addPost')}
      </button>
      <Filters filter={filter} catalog={catalog} onChange={(next) => setQuery({ filter: next, limit: PAGE_ROWS })} />
      {!page && <Loading />}
      {page?.items.length === 0 && isFiltered && <NoMatch />}
      {page?.items.length === 0 && !isFiltered && (
        <Empty glyph="clock" heading={t('historyEmpty')} hint={t('historyEmptyHint')}>
          <a class="button" href="#data">
            {t('importHeading')}
          </a>
        </Empty>
      )}
      {page && page.items.length > 0 && (
        <>
          <Table
            label={t('historyTitle')}
            headings={[t('labelTitle'), t('labelPlatform'), t('labelState'), t('labelDate')]}
          >
            {page.items.map((item) => (
              <Row key={keyOf(item)} item={item} onOpen={() => setOpened(item)} />
            ))}
          </Table>
          <More
            shown={page.items.length}
            total={page.total}
            onMore={() => setQuery({ filter, limit: limit + PAGE_ROWS })}
          />
        </>
      )}
      {current && <PostDetails item={current} onClose={() => setOpened(undefined)} />}
      {isAdding && <AddPost onClose={() => setAdding(false)} />}
    </>
  );
}
