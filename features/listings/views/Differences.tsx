import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { download } from '../../../components/dashboard/parts/download';
import { Input, Select } from '../../../components/dashboard/parts/fields';
import { Empty, NoMatch } from '../../../components/dashboard/parts/panels';
import { More, PAGE_ROWS, Table } from '../../../components/dashboard/parts/tables';
import { useTask } from '../../../components/dashboard/parts/task';
import { formatDay, plural } from '../../../components/dashboard/words';
import { t } from '../../../locales/translate';
import { type Difference, KINDS, type Report } from '../model/model';
import { isHandled, mayStart, type Recovery } from '../model/recovery';
import { request } from './actions';
import { differencesCsv } from './export';
import { ListingName } from './ListingName';
import { regionName } from './SetsPicture';
import { adviceText, kindName, kindTone, statusName, whyText } from './words';

interface Props {
  report: Report;
  recoveries: Recovery[];
  /** Nothing is started from a result that a later read has put in doubt. */
  isCurrent: boolean;
  region?: number;
  onClearRegion(): void;
}

function Row(props: {
  difference: Difference;
  recovery?: Recovery;
  isCurrent: boolean;
  onStart?(): void;
}): JSX.Element {
  const { difference, recovery, isCurrent, onStart } = props;
  const { kind, since, status, reason, remedy } = difference;
  return (
    <tr>
      <ListingName {...difference} />
      <td>
        <span class={`pill ${kindTone(kind)}`}>{kindName(kind)}</span>
        <p class="muted small">{t('listingsSince', formatDay(since))}</p>
      </td>
      <td class="wraps">
        <p>{whyText(difference)}</p>
        {status && status !== kind && <p class="muted small">{t('listingsOnAvito', statusName(status))}</p>}
        {reason && <p class="muted small">{t('listingsReportSays', reason)}</p>}
      </td>
      <td class="wraps">
        <p>{adviceText(difference, recovery, isCurrent)}</p>
        {isHandled(difference, recovery) && (
          <button type="button" class="link" onClick={() => document.getElementById('recovery')?.focus()}>
            {t('listingsSeeRecovery')}
          </button>
        )}
        {onStart && (
          <button type="button" class="link" onClick={onStart}>
            {t(remedy === 'fix' ? 'listingsFixed' : 'listingsPutBack')}
          </button>
        )}
      </td>
    </tr>
  );
}

export function Differences({ report, recoveries, isCurrent, region, onClearRegion }: Props): JSX.Element {
  const [text, setText] = useState('');
  const [kind, setKind] = useState('');
  const [limit, setLimit] = useState(PAGE_ROWS);
  const task = useTask();
  const byId = useMemo(() => new Map(recoveries.map((recovery) => [recovery.id, recovery])), [recoveries]);
  const kinds = useMemo(() => new Set<string>(report.differences.map((each) => each.kind)), [report]);
  const matches = useMemo(() => {
    const wanted = text.trim().toLowerCase();
    return report.differences.filter(
      (each) =>
        (!kinds.has(kind) || each.kind === kind) &&
        (region === undefined || each.region === region) &&
        (!wanted || `${each.id} ${each.avitoId ?? ''} ${each.title}`.toLowerCase().includes(wanted)),
    );
  }, [report, text, kind, region]);
  if (kinds.size === 0) return <Empty glyph="shield" heading={t('listingsAgree')} hint={t('listingsAgreeHint')} />;

  const canStart = (each: Difference): boolean => isCurrent && mayStart(each, byId.get(each.id));
  const start = (chosen: Difference[]): void =>
    task.set(() => request({ type: 'recover', ids: chosen.map(({ id }) => id) }));
  const absent = matches.filter((each) => each.remedy === 'put-back' && canStart(each));
  const advise = (each: Difference): string => adviceText(each, byId.get(each.id), isCurrent);
  const exportCsv = (): void =>
    task.run(async (onProgress) => download(await differencesCsv(matches, advise, onProgress), 'listings', 'csv'));
  const shown = matches.slice(0, limit);
  const headings = ['listingsListing', 'listingsWhere', 'listingsWhy', 'listingsWhatToDo'] as const;
  return (
    <div class="stack listings-table">
      <div class="filters">
        <Input type="search" label={t('listingsSearch')} value={text} onChange={setText} />
        <Select
          label={t('listingsWhere')}
          value={kinds.has(kind) ? kind : ''}
          choices={[
            ['', t('filterAny')],
            ...KINDS.filter((each) => kinds.has(each)).map((each): [string, string] => [each, kindName(each)]),
          ]}
          onChange={setKind}
        />
        <button type="button" onClick={exportCsv}>
          {t('listingsExport')}
        </button>
        {absent.length > 1 && (
          <button type="button" class="primary" onClick={() => start(absent)}>
            {plural('listingsPutBackAll', absent.length)}
          </button>
        )}
      </div>
      {region !== undefined && (
        <div class="actions">
          <span class="pill busy">{regionName(region)}</span>
          <button type="button" class="link" onClick={onClearRegion}>
            {t('listingsAllRegions')}
          </button>
        </div>
      )}
      {task.status}
      {shown.length === 0 ? (
        <NoMatch />
      ) : (
        <Table label={t('listingsDifferences')} headings={headings.map((key) => t(key))}>
          {shown.map((each) => (
            <Row
              key={each.key}
              difference={each}
              recovery={byId.get(each.id)}
              isCurrent={isCurrent}
              onStart={canStart(each) ? () => start([each]) : undefined}
            />
          ))}
        </Table>
      )}
      <More shown={shown.length} total={matches.length} onMore={() => setLimit(limit + PAGE_ROWS)} />
    </div>
  );
}
