import type { JSX } from 'preact';
import { download } from '../../../components/dashboard/parts/download';
import { DangerButton, FileButton } from '../../../components/dashboard/parts/fields';
import { Setting } from '../../../components/dashboard/parts/panels';
import { useTask } from '../../../components/dashboard/parts/task';
import { formatNumber, plural } from '../../../components/dashboard/words';
import { formatTime } from '../../../components/format';
import { useLive } from '../../../components/use-live';
import { inWorker } from '../../../history/data/in-worker';
import { t } from '../../../locales/translate';
import { db } from '../../../runtime/database';
import { feedFor, shortAddress } from '../background/setup';
import { load, nextUploadAt } from '../background/store';
import { request } from './actions';
import { problemText, unwrap } from './words';

export function FeedStep({ ids, urls }: { ids: string[]; urls: string[] }): JSX.Element | null {
  const entries = useLive(() => db.keptEntries.where('id').anyOf(ids).toArray(), [ids.join()]);
  const task = useTask();
  if (!entries) return null;
  const kept = entries.length;
  const feeds = [...new Set(entries.map((entry) => feedFor(entry, urls)))].sort();
  const saveFeed = (index: number): void =>
    task.run(async () => {
      const { file, restored, unchanged } = unwrap(await inWorker('writeCorrectedFeed', index, () => {}));
      download(file, urls.length > 1 ? `feed-${index + 1}` : 'feed', 'xml');
      return t('listingsFeedSaved', formatNumber(restored), formatNumber(unchanged));
    });
  const takeOlder = (file: File): void =>
    task.run(async () => plural('listingsEntriesFound', unwrap(await inWorker('takeOlderFeed', file, () => {})).found));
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
        {feeds.map((index) => (
          <button key={index} type="button" class="primary" disabled={task.isBusy} onClick={() => saveFeed(index)}>
            {urls.length > 1 ? t('listingsSaveFeedOf', shortAddress(urls[index] ?? '')) : t('listingsSaveFeed')}
          </button>
        ))}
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
