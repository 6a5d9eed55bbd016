import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Panel } from '../../../components/dashboard/parts/panels';
import { More, PAGE_ROWS, Table } from '../../../components/dashboard/parts/tables';
import { useTask } from '../../../components/dashboard/parts/task';
import { formatDateTime } from '../../../components/format';
import { useLive } from '../../../components/use-live';
import { t } from '../../../locales/translate';
import { type Setup, urlsOf } from '../background/setup';
import { load } from '../background/store';
import { COUNTED_FOR_MS } from '../model/outcome';
import { awaitsUpload, isBeforeUpload, isOpen, type Recovery } from '../model/recovery';
import { allowSources, request } from './actions';
import { ListingName } from './ListingName';
import { FeedStep, UploadStep } from './recovery-steps';
import { problemText, RECOVERY_TONES, stateLines, stateName } from './words';

function Row({ recovery, onCancel }: { recovery: Recovery; onCancel(): void }): JSX.Element {
  const { state, changedAt, checkAt } = recovery;
  return (
    <tr>
      <ListingName {...recovery} />
      <td>
        <span class={`pill ${RECOVERY_TONES[state]}`}>{stateName(recovery)}</span>
        <p class="muted small">{formatDateTime(changedAt)}</p>
      </td>
      <td class="wide">
        {stateLines(recovery).map((line) => (
          <p key={line}>{line}</p>
        ))}
        {checkAt !== undefined && <p class="muted small">{t('listingsNextCheck', formatDateTime(checkAt))}</p>}
        {isBeforeUpload(recovery) && (
          <button type="button" class="link" onClick={onCancel}>
            {t('listingsCancelRecovery')}
          </button>
        )}
      </td>
    </tr>
  );
}

export function Recoveries(props: { recoveries: Recovery[]; setup: Setup; checkedAt?: number }): JSX.Element | null {
  const { recoveries, setup, checkedAt } = props;
  const [limit, setLimit] = useState(PAGE_ROWS);
  const problem = useLive(() => load('checkProblem'));
  const task = useTask();
  const open = recoveries.filter(({ state }) => isOpen(state));
  const absent = open.filter(({ state }) => state === 'awaiting-feed');
  const uploadable = open.filter(awaitsUpload).length;
  const ended = recoveries
    .filter(
      ({ state, changedAt }) => !isOpen(state) && (state === 'with-person' || changedAt > Date.now() - COUNTED_FOR_MS),
    )
    .sort((a, b) => b.changedAt - a.changedAt);
  const isChecking = open.some(({ checkAt = Infinity }) => checkAt <= Date.now());
  const all = [...open, ...ended];
  if (all.length === 0) return null;
  return (
    <Panel heading={t('listingsRecovery')} hint={t('listingsRecoveryHint')}>
      {open.length > 0 && (setup.feed?.kind !== 'url' || !setup.account) && (
        <p class="note">{t('listingsCannotFollow')}</p>
      )}
      {open.length > 0 && problem && <p class="note">{problemText(problem)}</p>}
      {absent.length > 0 && <FeedStep ids={absent.map(({ id }) => id)} urls={urlsOf(setup.feed)} />}
      {uploadable > 0 && setup.account && setup.feed?.kind === 'url' && <UploadStep count={uploadable} />}
      <div class="listings-table">
        <Table label={t('listingsRecovery')} headings={[t('listingsListing'), t('labelState'), t('listingsDetails')]}>
          {all.slice(0, limit).map((recovery) => (
            <Row
              key={recovery.id}
              recovery={recovery}
              onCancel={() => task.set(() => request({ type: 'cancel-recovery', id: recovery.id }))}
            />
          ))}
        </Table>
      </div>
      {all.length > PAGE_ROWS && (
        <More shown={Math.min(limit, all.length)} total={all.length} onMore={() => setLimit(limit + PAGE_ROWS)} />
      )}
      {open.length > 0 && (
        <div class="actions">
          <button
            type="button"
            onClick={() => task.run(() => allowSources(setup).then(() => request({ type: 'check' })))}
          >
            {t('listingsCheckNow')}
          </button>
          <p class="muted small" role="status">
            {isChecking ? t('listingsChecking') : checkedAt && t('listingsCheckedAt', formatDateTime(checkedAt))}
          </p>
        </div>
      )}
      {task.status}
    </Panel>
  );
}
