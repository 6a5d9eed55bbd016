import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { CHROMIUM_ONLY_FILES } from './test/browser/chromium-only.ts';
import { LongestFirst } from './test/harness/sequencer.ts';

const resolve = { alias: { '@': fileURLToPath(new URL('.', import.meta.url)).replace(/[\\/]$/, '') } };

// All projects share the workers. A browser test waits about half of its time, so two keep one core busy.
const shared = { maxWorkers: Math.min(2 * availableParallelism(), 8), testTimeout: 60_000, hookTimeout: 60_000 };

function inBrowser(browser: 'chromium' | 'firefox', playsEverything: boolean) {
  const playsPart = browser === 'firefox' && !playsEverything;
  return {
    resolve,
    test: {
      ...shared,
      name: browser,
      // A worker keeps its modules, and its Firefox: see shared-browser.ts.
      isolate: false,
      include: ['test/browser/**/*.test.ts', ...(playsPart ? [] : ['test/simulators/**/*.test.ts'])],
      ...(playsPart && {
        exclude: CHROMIUM_ONLY_FILES.map((name) => `test/browser/${name}.test.ts`),
        setupFiles: 'test/harness/skip-chromium-only.ts',
      }),
      provide: { browser, playsEverything, playsControls: !playsPart },
      globalSetup: 'test/harness/global-setup.ts',
      expect: { poll: { timeout: 15_000, interval: 100 } },
    },
  };
}

export default defineConfig(({ mode }) => ({
  test: {
    sequence: { sequencer: LongestFirst },
    projects: [
      { resolve, test: { ...shared, name: 'unit', include: ['test/unit/**/*.test.{ts,tsx}'] } },
      inBrowser('chromium', mode === 'everything'),
      inBrowser('firefox', mode === 'everything'),
    ],
  },
}));
