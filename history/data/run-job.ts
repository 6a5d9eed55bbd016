import type { OnProgress } from '../../runtime/batches';
import { Refusal } from '../files/refusal';
import type { Jobs, Report } from './worker';

/** Runs a job in a worker of its own, which takes the job's memory with it when it ends. */
export function runJob<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  onProgress: OnProgress,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Awaited<ReturnType<Jobs[Name]>>>((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message));
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (data.type === 'progress') onProgress(data.done, data.total);
      else if (data.type === 'done') resolve(data.value as Awaited<ReturnType<Jobs[Name]>>);
      else reject(data.type === 'refused' ? new Refusal(data.reason, ...data.values) : new Error(data.detail));
    };
    worker.postMessage({ name, input });
  }).finally(() => worker.terminate());
}
