import type { JSX } from 'preact';
import type { Import } from '../../../history/data/imports';
import { inWorker } from '../../../history/data/in-worker';
import { t } from '../../../locales/translate';
import { formatDateTime } from '../../format';
import { DangerButton } from '../parts/fields';
import { Setting } from '../parts/panels';
import type { Task } from '../parts/task';
import { formatNumber, plural } from '../words';

function extentOf({ stored, total }: Import, isBusy: boolean): string {
  if (stored === total) return plural('importedPosts', total);
  return t(isBusy ? 'stepsDone' : 'importUnfinished', formatNumber(stored), formatNumber(total));
}

/** Shares the import's task, so that one of them runs at a time. */
export function RecentImports({ imports, task }: { imports: Import[]; task: Task }): JSX.Element {
  const undo = (id: string): void =>
    task.write((onProgress) => inWorker('undoImport', id, onProgress).then(() => t('importUndone')));
  return (
    <>
      {imports.map((each) => (
        <Setting
          key={each.id}
          heading={each.fileName || t('pastedList')}
          hint={`${formatDateTime(each.at)} · ${extentOf(each, task.isBusy)}`}
        >
          {!task.isBusy && (
            <DangerButton
              label={t('undoImport')}
              question={t('undoImportQuestion')}
              confirm={t('undoImportConfirm')}
              onConfirm={() => undo(each.id)}
            />
          )}
        </Setting>
      ))}
    </>
  );
}
