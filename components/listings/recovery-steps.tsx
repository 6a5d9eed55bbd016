import type { JSX } from 'preact';
import type { Problem } from '../../core/listings/problem';
import { t } from '../../locales/translate';
import { runJob } from '../../services/data/run-job';
import { db } from '../../services/database';
import { load, nextUploadAt } from '../../services/listings/store';
import { download } from '../dashboard/parts/download';
import { DangerButton, FileButton } from '../dashboard/parts/fields';
import { Setting } from '../dashboard/parts/panels';
import { useTask } from '../dashboard/parts/task';
import { formatNumber, plural } from '../dashboard/words';
import { formatTime } from '../format';
import { useLive } from '../use-live';
import { request } from './actions';
import { problemText } from './words';

function unwrap<Result extends object>(result: Result | { problem: Problem }): Result {
  if ('problem' in result) throw new Error(problemText(result.problem));
  return result;
}

export function FeedStep({ ids }: { ids: string[] }): JSX.Element {
  const kept = useLive(() => db.keptEntries.where('id').anyOf(ids).count(), [ids.join()]) ?? ids.length;
  const task = useTask();
  const saveFeed = (): void =>
    task.run(async () => {
      const { file, restored, unchanged } = unwrap(await runJob('writeCorrectedFeed', undefined, () => {}));
      download(file, 'feed', 'xml');
      return t('listingsFeedSaved', formatNumber(restored), formatNumber(unchanged));
    });
  const takeOlder = (file: File): void =>
    task.run(async () => plural('listingsEntriesFound', unwrap(await runJob('takeOlderFeed', file, () => {})).found));
  return (
    <>
      <Setting
        heading={plural('listingsFeedStep', ids.length)}
        hint={
          <>
            {kept > 0 && <p>{t('listingsFeedStepHint')}</p>}
            {kept < ids.length && <p>{plural('listingsNoEntry', ids.length - kept)}</p>}
          </>
        }
      >
        {kept < ids.length && <FileButton label={t('listingsOlderFeed')} accept=".xml" onChange={takeOlder} />}
        {kept > 0 && (
          <button type="button" class="primary" disabled={task.isBusy} onClick={saveFeed}>
            {t('listingsSaveFeed')}
          </button>
        )}
      </Setting>
      {task.status}
    </>
  );
}

export function UploadStep({ count }: { count: number }): JSX.Element {
  const upload = useLive(() => load('upload')) ?? {};
  const task = useTask();
  const { dueAt, problem } = upload;
  const takesDown = problem?.reason === 'takes-down' ? Number(problem.values[0]) : 0;
  const heading = plural('listingsUploadStep', count);
  if (dueAt !== undefined) {
    const at = nextUploadAt(upload);
    return (
      <Setting
        heading={heading}
        hint={at > Date.now() ? t('listingsUploadAt', formatTime(at)) : t('listingsUploadPreparing')}
      >
        <button type="button" onClick={() => task.run(() => request({ type: 'cancel-upload' }))}>
          {t('cancel')}
        </button>
      </Setting>
    );
  }
  return (
    <>
      <Setting heading={heading} hint={t('listingsUploadStepHint')}>
        <DangerButton
          label={t('listingsUpload')}
          question={takesDown > 0 ? plural('listingsUploadTakesDown', takesDown) : t('listingsUploadQuestion')}
          confirm={t('listingsUploadConfirm')}
          onConfirm={() => task.run(() => request({ type: 'upload', takesDown }))}
        />
      </Setting>
      {problem && (
        <div class="note" role="alert">
          <strong>{t('listingsUploadHeld')}</strong>
          <p>{problemText(problem)}</p>
        </div>
      )}
      {task.status}
    </>
  );
}
