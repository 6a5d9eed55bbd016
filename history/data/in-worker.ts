/* Long tasks run in a worker, so that the page stays responsive whatever the size of the file. */
import { expose, proxy, wrap } from 'comlink';
import type { OnProgress } from '../../runtime/batches';
import { FileError } from '../files/file-error';

/** Nothing that a task imports may touch the extension's APIs. */
export type Tasks = Record<string, (input: never, onProgress: OnProgress) => Promise<unknown>>;

/** Every task, by name. Each part and feature adds its own beside them. */
// biome-ignore lint/suspicious/noEmptyInterface: it is filled by declaration merging.
export interface WorkerTasks {}

type Run = (name: string, input: unknown, onProgress: OnProgress) => Promise<Ending>;

/** Of a thrown error, Comlink keeps only the message. */
type Ending = { value: unknown } | Pick<FileError, 'reason' | 'values'>;

export function serveTasks(tasks: Tasks): void {
  const run: Run = async (name, input, onProgress) => {
    try {
      return { value: await tasks[name]?.(input as never, onProgress) };
    } catch (error) {
      if (error instanceof FileError) return { reason: error.reason, values: error.values };
      throw error;
    }
  };
  expose(run);
}

const running = new Set<() => void>();

/** Ends this page's tasks, so that none writes after a deletion. */
export function stopWorkers(): void {
  for (const stop of running) stop();
}

/** Each task gets a worker of its own, which takes the task's memory with it when it ends. */
export async function inWorker<Name extends keyof WorkerTasks>(
  name: Name,
  input: Parameters<WorkerTasks[Name]>[0],
  onProgress: OnProgress,
): Promise<Awaited<ReturnType<WorkerTasks[Name]>>> {
  const worker = new Worker('/worker.js');
  let isOver = false;
  // Progress has a channel of its own, and so can arrive after the result.
  const report: OnProgress = (done, total) => void (isOver || onProgress(done, total));
  let stop = (): void => {};
  const crash = new Promise<never>((_, reject) => {
    stop = () => reject(new FileError('stopped'));
    worker.onerror = (event) => reject(new Error(event.message));
  });
  running.add(stop);
  try {
    const ending = await Promise.race([wrap<Run>(worker)(name, input, proxy(report)), crash]);
    if ('reason' in ending) throw new FileError(ending.reason, ...ending.values);
    return ending.value as Awaited<ReturnType<WorkerTasks[Name]>>;
  } finally {
    isOver = true;
    running.delete(stop);
    worker.terminate();
  }
}
