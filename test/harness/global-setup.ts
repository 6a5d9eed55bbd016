// Vitest runs this once for each browser project, all in one process. Each running test file gets a
// WordPress of its own, and as many again are kept for the processes that are still ending.
import type { TestProject } from 'vitest/node';
import type { BrowserName } from './browser';
import { startWordPress, type WordPressAddress } from './wordpress-server';

declare module 'vitest' {
  interface ProvidedContext {
    browser: BrowserName;
    blogs: WordPressAddress[];
  }
}

// Each project loads its own copy of this module.
const shared = globalThis as { blogs?: Promise<Awaited<ReturnType<typeof startWordPress>>[]> };

export default async function setup(project: TestProject) {
  const isFirst = !shared.blogs;
  shared.blogs ??= Promise.all(Array.from({ length: project.config.maxWorkers * 2 }, () => startWordPress()));
  const blogs = await shared.blogs;
  project.provide(
    'blogs',
    blogs.map(({ port, dbSocket }) => ({ port, dbSocket })),
  );
  return isFirst ? async () => void (await Promise.all(blogs.map(({ stop }) => stop()))) : undefined;
}
