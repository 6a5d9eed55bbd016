// Vitest runs this once for each browser project, all in one process. They share one WordPress.
import type { TestProject } from 'vitest/node';
import type { BrowserName } from './browser';
import { startWordPress, type WordPressAddress } from './wordpress-server';

declare module 'vitest' {
  interface ProvidedContext {
    browser: BrowserName;
    wordpress: WordPressAddress;
  }
}

// Each project loads its own copy of this module.
const shared = globalThis as { wordpress?: ReturnType<typeof startWordPress> };

export default async function setup(project: TestProject) {
  const isFirst = !shared.wordpress;
  shared.wordpress ??= startWordPress();
  const { port, dbSocket, stop } = await shared.wordpress;
  project.provide('wordpress', { port, dbSocket });
  return isFirst ? stop : undefined;
}
