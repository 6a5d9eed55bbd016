// Fetches the blog software that the system has no package of. Each is unpacked once, outside the project.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CURRENT_WORDPRESS, GHOST, GHOST_VERSION } from './programs.js';

const output = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: 2 ** 26 });

function once(folder, install) {
  const mark = join(folder, 'installed');
  if (existsSync(mark)) return;
  console.log(`Installing into ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  install(folder);
  writeFileSync(mark, '');
}

/** Debian's unstable suite follows WordPress's releases. Its tree links into these libraries. */
const WORDPRESS_PACKAGES = [
  'wordpress',
  'wordpress-theme-twentytwentyfive',
  'libjs-cropper',
  'libjs-jquery-ui',
  'libjs-lodash',
  'libjs-underscore',
  'libphp-phpmailer',
  'node-lodash',
  'php-getid3',
];

function unpackWordPress(folder) {
  const apt = join(folder, 'apt');
  mkdirSync(join(apt, 'lists/partial'), { recursive: true });
  // The machine's own mirror, which it names even before it has fetched any list.
  const targets = output(apt, 'apt-get', 'indextargets', '--no-release-info', '--format', '$(REPO_URI)').split('\n');
  const mirror = targets.find((uri) => /\/debian\/?$/.test(uri)) ?? 'http://deb.debian.org/debian';
  const keyring = '/usr/share/keyrings/debian-archive-keyring.gpg';
  writeFileSync(join(apt, 'sid.list'), `deb [signed-by=${keyring}] ${mirror} sid main\n`);
  const settings = {
    'Dir::Etc::SourceList': join(apt, 'sid.list'),
    'Dir::Etc::SourceParts': '-',
    'Dir::State::Lists': join(apt, 'lists'),
    'Dir::Cache': apt,
    'APT::Sandbox::User': 'root',
  };
  const options = ['-qq', ...Object.entries(settings).map(([name, value]) => `-o${name}=${value}`)];
  output(apt, 'apt-get', ...options, 'update');
  output(apt, 'apt-get', ...options, 'download', ...WORDPRESS_PACKAGES);
  for (const name of readdirSync(apt).filter((each) => each.endsWith('.deb')))
    output(apt, 'dpkg-deb', '-x', name, folder);
  rmSync(apt, { recursive: true });
}

/** Ghost's package comes with a lockfile for pnpm. */
function unpackGhost(folder) {
  const archive = output(folder, 'npm', 'pack', '--silent', `ghost@${GHOST_VERSION}`).trim();
  output(folder, 'tar', '-xzf', archive, '--strip-components=1');
  output(folder, 'npm', 'install', '--silent', '--prefix', 'tools', 'pnpm@12.4.2');
  const flags = ['--prod', '--frozen-lockfile', '--ignore-scripts', '--config.engine-strict=false'];
  output(folder, join(folder, 'tools/node_modules/.bin/pnpm'), 'install', ...flags);
}

export function installBlogs() {
  once(CURRENT_WORDPRESS, unpackWordPress);
  once(GHOST, unpackGhost);
}
