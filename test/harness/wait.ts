import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `probe` gives a truthy value. A probe that throws counts as "not yet": pages navigate under it. */
export async function until<T>(
  probe: () => T | Promise<T>,
  what: string | (() => string),
  timeout = 15_000,
): Promise<NonNullable<Exclude<T, false>>> {
  const start = Date.now();
  const deadline = start + timeout;
  let cause: unknown;
  do {
    try {
      const value = await within(Math.max(deadline - Date.now(), 100), probe());
      if (value) return value as NonNullable<Exclude<T, false>>;
      cause = undefined;
    } catch (error) {
      cause = error;
    }
    // A long wait looks less often, and leaves the processor to what it waits for.
    await sleep(Math.min(30 + (Date.now() - start) / 5, 250));
  } while (Date.now() < deadline);
  throw new Error(`Waited ${timeout} ms for ${typeof what === 'string' ? what : what()}`, { cause });
}

export async function within<T>(timeout: number, work: T | Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`No answer in ${timeout} ms`)), timeout);
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}
