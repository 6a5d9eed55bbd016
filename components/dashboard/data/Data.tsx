import type { JSX } from 'preact';
import { deleteEverything } from '../../../history/data/access';
import { recentImports } from '../../../history/data/imports';
import { inWorker } from '../../../history/data/in-worker';
import { t } from '../../../locales/translate';
import { useLive } from '../../use-live';
import { download } from '../parts/download';
import { DangerButton } from '../parts/fields';
import { Panel, Setting } from '../parts/panels';
import { clearTasks, useTask } from '../parts/task';
import { ImportTitles } from './ImportTitles';
import { Restore } from './Restore';

const SHOWN_IMPORTS = 5;

const EXPORTS = {
  exportHistory: ['history', 'csv'],
  exportAudit: ['audit', 'jsonl'],
  exportBackup: ['backup', 'json'],
} as const;

function Export({ what }: { what: keyof typeof EXPORTS }): JSX.Element {
  const task = useTask(what);
  const [name, extension] = EXPORTS[what];
  const start = (): void =>
    task.run(async (onProgress) => download(await inWorker(what, undefined, onProgress), name, extension));
  return (
    <Setting heading={t(`${what}Heading`)} hint={t(`${what}Hint`)}>
      {task.status}
      <button type="button" aria-disabled={task.isBusy} onClick={start}>
        {t(what)}
      </button>
    </Setting>
  );
}

export function Data(): JSX.Element | null {
  const task = useTask();
  const imports = useLive(() => recentImports(SHOWN_IMPORTS));
  // Rows that came later would move the buttons below them.
  if (!imports) return null;
  return (
    <>
      <ImportTitles imports={imports} />
      <Panel heading={t('exportHeading')}>
        <Export what="exportHistory" />
        <Export what="exportAudit" />
      </Panel>
      <Panel heading={t('backupHeading')}>
        <Export what="exportBackup" />
        <Restore />
      </Panel>
      <Panel heading={t('deleteAll')} hint={t('deleteAllHint')}>
        <div class="actions">
          <DangerButton
            label={t('deleteAll')}
            question={t('deleteAllQuestion')}
            confirm={t('deleteAllConfirm')}
            onConfirm={() =>
              task.write(() =>
                deleteEverything()
                  .then(clearTasks)
                  .then(() => t('deletedAll')),
              )
            }
          />
        </div>
        {task.status}
      </Panel>
    </>
  );
}
