// Vitest runs this once for each browser project, all in one process. They share one WordPress server.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import type { BrowserName } from './browser';
import { MEMORY_FOLDER } from './memory-folder';
import { startWordPress, type WordPressAddress } from './wordpress-server';

declare module 'vitest' {
  interface ProvidedContext {
    browser: BrowserName;
    /** `npm test -- --mode everything`. */
    playsEverything: boolean;
    /** Whether this browser also plays a test's steps without the guard, to show that they make a duplicate. */
    playsControls: boolean;
    wordpress: WordPressAddress;
    /** A folder that is removed after the run. */
    profiles: string;
  }
}

// Each project loads its own copy of this module.
const shared = globalThis as { wordpress?: ReturnType<typeof startWordPress> };

export default async function setup(project: TestProject) {
  const isFirst = !shared.wordpress;
  shared.wordpress ??= startWordPress();
  const { stop, ...address } = await shared.wordpress;
  project.provide('wordpress', address);
  const profiles = await mkdtemp(join(MEMORY_FOLDER ?? tmpdir(), 'publish-once-profiles-'));
  project.provide('profiles', profiles);
  return async () => {
    if (isFirst) await stop();
    await rm(profiles, { recursive: true, force: true, maxRetries: 5 });
  };
}
