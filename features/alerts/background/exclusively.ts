import type { Job } from '../../feature';

const running = new Set<string>();

/** A job that is not due while work of the same name runs. */
export function exclusively(name: string, dueAt: number, work: () => Promise<unknown>): Job {
  const start = async (): Promise<void> => {
    running.add(name);
    await work().finally(() => running.delete(name));
  };
  return { dueAt: running.has(name) ? Infinity : dueAt, start };
}
