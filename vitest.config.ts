import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const resolve = { alias: { '@': fileURLToPath(new URL('.', import.meta.url)).replace(/[\\/]$/, '') } };

// Each project has its own group and runs one file at a time: a browser and its server already fill two cores.
const inBrowser = (browser: 'chromium' | 'firefox', groupOrder: number) => ({
  resolve,
  test: {
    name: browser,
    include: ['test/{browser,simulators}/**/*.test.ts'],
    provide: { browser },
    globalSetup: 'test/harness/global-setup.ts',
    fileParallelism: false,
    sequence: { groupOrder },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000, interval: 25 } },
  },
});

export default defineConfig({
  test: {
    projects: [
      { resolve, test: { name: 'unit', include: ['test/unit/**/*.test.{ts,tsx}'] } },
      inBrowser('chromium', 1),
      inBrowser('firefox', 2),
    ],
  },
});
