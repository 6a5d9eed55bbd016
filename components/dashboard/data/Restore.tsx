import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { lackingAccess } from '../../../history/data/access';
import { inWorker } from '../../../history/data/in-worker';
import { knownPlatforms } from '../../../history/data/known-platforms';
import type { BackupSummary } from '../../../history/data/restore';
import { t } from '../../../locales/translate';
import { formatDateTime } from '../../format';
import { FileButton } from '../parts/fields';
import { Offer, Setting } from '../parts/panels';
import { useTask } from '../parts/task';
import { plural } from '../words';

function lackingLines({ lacking, isGuess }: BackupSummary): string[] {
  if (lacking.length === 0) return [];
  return [t(isGuess ? 'notRestoredGuess' : 'notRestored'), ...lacking.map((key) => `• ${t(key)}`)];
}

export function Restore(): JSX.Element {
  const [offered, setOffered] = useState<BackupSummary & { file: File }>();
  const task = useTask('restore');
  const choose = (file: File): void => {
    setOffered(undefined);
    task.run(async (onProgress) => setOffered({ ...(await inWorker('inspectBackup', file, onProgress)), file }));
  };
  const restore = ({ file, ...summary }: BackupSummary & { file: File }): void => {
    setOffered(undefined);
    task.write(async (onProgress) => {
      const added = await inWorker('restoreBackup', file, onProgress);
      const needsAccess = (await lackingAccess(await knownPlatforms())).length > 0;
      const lacking = [...summary.lacking, ...(needsAccess ? ['notRestoredAccess' as const] : [])];
      return [plural('restored', added), ...lackingLines({ ...summary, lacking })].join('\n');
    });
  };
  return (
    <>
      <Setting heading={t('restoreHeading')} hint={t('restoreHint')}>
        <FileButton label={t('chooseBackup')} accept=".json" disabled={task.isBusy} onChange={choose} />
      </Setting>
      {offered && (
        <Offer accept={t('restoreConfirm')} onAccept={() => restore(offered)} onCancel={() => setOffered(undefined)}>
          <p>{plural('backupHolds', offered.posts, formatDateTime(offered.createdAt))}</p>
          {offered.lacking.length > 0 && <p class="lines">{lackingLines(offered).join('\n')}</p>}
        </Offer>
      )}
      {task.status}
    </>
  );
}
