// Long jobs run here, so that the page stays responsive whatever the size of the file.

import '../../features/tables';
import { LISTING_JOBS } from '../../features/listings/worker';
import type { OnProgress } from '../../runtime/batches';
import { Refusal } from '../files/refusal';
import { exportAudit, exportBackup, exportHistory } from './exports';
import { exportSkipped, importTitles, previewTitles } from './import-titles';
import { inspectBackup, restoreBackup } from './restore';

const JOBS = {
  ...LISTING_JOBS,
  exportAudit,
  exportBackup,
  exportHistory,
  exportSkipped,
  importTitles,
  inspectBackup,
  previewTitles,
  restoreBackup,
} satisfies Record<string, (input: never, onProgress: OnProgress) => Promise<unknown>>;

export type Jobs = typeof JOBS;

export type Report =
  | { type: 'progress'; done: number; total: number }
  | { type: 'done'; value: unknown }
  | ({ type: 'refused' } & Pick<Refusal, 'reason' | 'values'>)
  | { type: 'failed'; detail: string };

const report = (message: Report): void => postMessage(message);

addEventListener('message', async ({ data }: MessageEvent<{ name: keyof Jobs; input: never }>) => {
  try {
    const value = await JOBS[data.name](data.input, (done, total) => report({ type: 'progress', done, total }));
    report({ type: 'done', value });
  } catch (error) {
    if (error instanceof Refusal) report({ type: 'refused', reason: error.reason, values: error.values });
    else report({ type: 'failed', detail: String(error) });
  }
});
