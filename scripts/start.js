// `npm start`. `npm start -- firefox` chooses the browser.
import { findBrowser } from './programs.js';
import { installNpmPackages, installSystemPackages, run } from './setup.js';

const PACKAGES = { chromium: 'chromium', firefox: 'firefox-esr' };
const browser = process.argv[2] ?? Object.keys(PACKAGES).find(findBrowser) ?? 'chromium';
if (!Object.hasOwn(PACKAGES, browser)) {
  console.error('Usage: npm start [-- chromium | firefox]');
  process.exit(2);
}

installNpmPackages();
installSystemPackages([PACKAGES[browser]]);
run('npm', ['run', 'build']);
run(process.execPath, ['--import', 'tsx', 'test/harness/practice.ts', browser]);
