import { exportAudit, exportBackup, exportHistory } from './exports';
import { exportSkipped, importTitles, previewTitles, titleLayout } from './import-titles';
import { undoImport } from './imports';
import type { Tasks } from './in-worker';
import { inspectBackup, restoreBackup } from './restore';

export const historyTasks = {
  exportAudit,
  exportBackup,
  exportHistory,
  exportSkipped,
  importTitles,
  inspectBackup,
  previewTitles,
  restoreBackup,
  titleLayout,
  undoImport,
} satisfies Tasks;

type Served = typeof historyTasks;
declare module './in-worker' {
  interface WorkerTasks extends Served {}
}
