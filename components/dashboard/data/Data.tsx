import type { JSX } from 'preact';
import { deleteEverything } from '../../../history/data/access';
import { runJob } from '../../../history/data/run-job';
import { t } from '../../../locales/translate';
import { download } from '../parts/download';
import { DangerButton } from '../parts/fields';
import { Panel, Setting } from '../parts/panels';
import { useTask } from '../parts/task';
import { ImportTitles } from './ImportTitles';
import { Restore } from './Restore';

const EXPORTS = {
  exportHistory: ['history', 'csv'],
  exportAudit: ['audit', 'jsonl'],
  exportBackup: ['backup', 'json'],
} as const;

function Export({ job }: { job: keyof typeof EXPORTS }): JSX.Element {
  const task = useTask();
  const [name, extension] = EXPORTS[job];
  const start = (): void =>
    task.run(async (onProgress) => download(await runJob(job, undefined, onProgress), name, extension));
  return (
    <Setting heading={t(`${job}Heading`)} hint={t(`${job}Hint`)}>
      {task.status}
      <button type="button" aria-disabled={task.isBusy} onClick={start}>
        {t(job)}
      </button>
    </Setting>
  );
}

export function Data(): JSX.Element {
  const task = useTask();
  return (
    <>
      <ImportTitles />
      <Panel heading={t('exportHeading')}>
        <Export job="exportHistory" />
        <Export job="exportAudit" />
      </Panel>
      <Panel heading={t('backupHeading')}>
        <Export job="exportBackup" />
        <Restore />
      </Panel>
      <Panel heading={t('deleteAll')} hint={t('deleteAllHint')}>
        <div class="actions">
          <DangerButton
            label={t('deleteAll')}
            question={t('deleteAllQuestion')}
            confirm={t('deleteAllConfirm')}
            onConfirm={() => task.write(() => deleteEverything().then(() => t('deletedAll')))}
          />
        </div>
        {task.status}
      </Panel>
    </>
  );
}
