import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { inWorker } from '../../../history/data/in-worker';
import type { BackupSummary } from '../../../history/data/restore';
import { t } from '../../../locales/translate';
import { formatDateTime } from '../../format';
import { FileButton } from '../parts/fields';
import { Offer, Setting } from '../parts/panels';
import { useTask } from '../parts/task';
import { plural } from '../words';

export function Restore(): JSX.Element {
  const [offered, setOffered] = useState<BackupSummary & { file: File }>();
  const task = useTask();
  const choose = (file: File): void => {
    setOffered(undefined);
    task.run(async (onProgress) => setOffered({ ...(await inWorker('inspectBackup', file, onProgress)), file }));
  };
  const restore = (file: File): void => {
    setOffered(undefined);
    task.write(async (onProgress) => plural('restored', await inWorker('restoreBackup', file, onProgress)));
  };
  return (
    <>
      <Setting heading={t('restoreHeading')} hint={t('restoreHint')}>
        <FileButton label={t('chooseBackup')} accept=".json" disabled={task.isBusy} onChange={choose} />
      </Setting>
      {offered && (
        <Offer
          accept={t('restoreConfirm')}
          onAccept={() => restore(offered.file)}
          onCancel={() => setOffered(undefined)}
        >
          <p>{plural('backupHolds', offered.posts, formatDateTime(offered.createdAt))}</p>
        </Offer>
      )}
      {task.status}
    </>
  );
}
