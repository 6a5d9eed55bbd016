// `npm test`. Arguments go to Vitest: `npm test -- --project unit` needs no browser and no build.
import { parseArgs } from 'node:util';
import { installBlogs } from './blogs.js';
import { ALL_PACKAGES, installNpmPackages, installSystemPackages, run } from './setup.js';

const args = process.argv.slice(2);
const { project } = parseArgs({ args, strict: false, options: { project: { type: 'string', multiple: true } } }).values;

installNpmPackages();
if (project?.every((name) => name === 'unit')) {
  // Writes the tsconfig that the project's own extends.
  run('npm', ['exec', 'wxt', 'prepare']);
} else {
  installSystemPackages(ALL_PACKAGES);
  installBlogs();
  // Builds both extensions on the way.
  run('npm', ['run', 'zip']);
}
run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...args]);
