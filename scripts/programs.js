// Finds the system programs that the tests drive. Plain Node: it runs before any npm package is installed.
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const windowsFolders = [process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA];
const onWindows = (path) => windowsFolders.filter(Boolean).map((folder) => join(folder, path));

const BROWSERS = {
  chromium: {
    setting: 'CHROMIUM_PATH',
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
    places: [
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      ...onWindows('Chromium/Application/chrome.exe'),
      ...onWindows('Google/Chrome/Application/chrome.exe'),
    ],
  },
  firefox: {
    setting: 'FIREFOX_PATH',
    commands: ['firefox-esr', 'firefox'],
    places: ['/Applications/Firefox.app/Contents/MacOS/firefox', ...onWindows('Mozilla Firefox/firefox.exe')],
  },
};

export const WORDPRESS_SOURCE = '/usr/share/wordpress';
export const CURRENT_WORDPRESS = join(tmpdir(), 'publish-once-programs', 'wordpress');
export const GHOST_VERSION = '6.65.0';
export const GHOST = join(tmpdir(), 'publish-once-programs', `ghost-${GHOST_VERSION}`);

export function findCommand(...names) {
  // Debian keeps the database server in /usr/sbin, which is not on an ordinary user's PATH.
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
}

export function findBrowser(name) {
  const { setting, commands, places } = BROWSERS[name];
  const chosen = process.env[setting];
  if (chosen && !existsSync(chosen)) throw new Error(`${setting} points to ${chosen}, which does not exist.`);
  return chosen || (findCommand(...commands) ?? places.find(existsSync));
}
