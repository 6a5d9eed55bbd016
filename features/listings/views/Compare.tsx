import type { JSX } from 'preact';
import { useTask } from '../../../components/dashboard/parts/task';
import { formatNumber } from '../../../components/dashboard/words';
import { formatDuration } from '../../../components/format';
import { useLive } from '../../../components/use-live';
import { useNow } from '../../../components/use-now';
import { inWorker } from '../../../history/data/in-worker';
import { t } from '../../../locales/translate';
import { type Setup, sourcesOf } from '../background/setup';
import { load, type Run } from '../background/store';
import { allowSources, request } from './actions';

/** Avito gives no total, so the bar is measured against the feed or the records, and is only an estimate. */
function RunProgress({ run }: { run: Run }): JSX.Element {
  const status = useLive(() => load('status'));
  const expected = status?.feed?.count ?? status?.records?.count ?? 0;
  const left = run.resumeAt - useNow(run.waitsFor !== undefined);
  return (
    <div class="working">
      {run.stage === 'list' && run.listed < expected ? (
        <progress aria-label={t('working')} value={run.listed} max={expected} />
      ) : (
        <progress aria-label={t('working')} />
      )}
      <div>
        <p>{t(`listingsStage_${run.stage}`, formatNumber(run.listed))}</p>
        <p class="muted small">
          {run.waitsFor && left > 0 ? t(`listingsWait_${run.waitsFor}`, formatDuration(left)) : t('listingsMayClose')}
        </p>
      </div>
    </div>
  );
}

export function Compare({ setup }: { setup: Setup }): JSX.Element {
  const run = useLive(() => load('run'));
  const task = useTask();
  const isReady = sourcesOf(setup).length > 1;
  const compare = (): void =>
    task.write(async (onProgress) => {
      await allowSources(setup);
      await inWorker('compareListings', undefined, (done, total) => onProgress(Math.floor((100 * done) / total), 100));
    });
  return (
    <div class="actions listings-compare">
      {run ? (
        <>
          <button type="button" onClick={() => task.run(() => request({ type: 'stop' }))}>
            {t('listingsStop')}
          </button>
          <RunProgress run={run} />
        </>
      ) : (
        <button type="button" class="primary" disabled={!isReady || task.isBusy} onClick={compare}>
          {t('listingsCompare')}
        </button>
      )}
      {!isReady && <p class="muted">{t('listingsNeedTwo')}</p>}
      {task.status}
    </div>
  );
}
