const listeners: (() => Promise<void>)[] = [];

/** However busy it gets, a task waits for quiet no more often than this. */
const MAX_DELAYS = 4;

/**
 * Runs a task for any number of calls: never two at once, and once more if asked meanwhile. With a delay, it waits
 * until the calls have paused for that long.
 */
export function coalesced(task: () => Promise<void>, delayMs: number): () => Promise<void> {
  let last = Promise.resolve();
  let waiting = false;
  let calledAt = 0;
  const pause = async (): Promise<void> => {
    for (let left = delayMs, delays = 0; left > 0 && delays < MAX_DELAYS; delays++) {
      await new Promise((resolve) => setTimeout(resolve, left));
      left = calledAt + delayMs - performance.now();
    }
  };
  return () => {
    calledAt = performance.now();
    if (waiting) return last;
    waiting = true;
    last = last
      .then(pause)
      .then(() => {
        waiting = false;
        return task();
      })
      .catch(console.error);
    return last;
  };
}

/** Registers something derived from the database, such as the badge, to be worked out again on each change. */
export function onChange(task: () => Promise<void>, delayMs = 0): void {
  listeners.push(coalesced(task, delayMs));
}

export function announceChange(): void {
  for (const listener of listeners) void listener();
}
