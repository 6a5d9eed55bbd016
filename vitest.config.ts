import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const resolve = { alias: { '@': fileURLToPath(new URL('.', import.meta.url)).replace(/[\\/]$/, '') } };

// Two files at a time: many tests sit out a real backoff, and a third browser would starve two cores.
const inBrowser = (browser: 'chromium' | 'firefox') => ({
  resolve,
  test: {
    name: browser,
    // The simulators, with no extension, are the same in any browser.
    include: ['test/browser/**/*.test.ts', ...(browser === 'chromium' ? ['test/simulators/**/*.test.ts'] : [])],
    provide: { browser },
    globalSetup: 'test/harness/global-setup.ts',
    maxWorkers: 2,
    sequence: { groupOrder: 1 },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000, interval: 25 } },
  },
});

export default defineConfig({
  test: {
    projects: [
      { resolve, test: { name: 'unit', include: ['test/unit/**/*.test.{ts,tsx}'] } },
      inBrowser('chromium'),
      inBrowser('firefox'),
    ],
  },
});
