import browser from 'webextension-polyfill';

const POLL_MS = 250;

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Resolves to the probe's first answer, or to nothing after a time. The time is counted in turns, which sleep cannot use up. */
export async function waitFor<Value>(
  probe: () => Promise<Value | undefined | false>,
  ms: number,
): Promise<Value | undefined> {
  for (let waited = 0; waited <= ms; waited += POLL_MS) {
    const value = await probe();
    if (value) return value;
    // A call to the browser keeps the worker alive.
    await Promise.all([pause(POLL_MS), browser.runtime.getPlatformInfo()]);
  }
  return undefined;
}
