// Starts a throw-away WordPress from Debian's packages: its own database, its own copy of the site, PHP's web server.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findCommand, WORDPRESS_SOURCE } from '../../scripts/programs.js';
import { freePort } from './loopback';
import { until } from './wait';

export const WORDPRESS_ORIGIN = 'https://blog.example';
export const PASSWORD = 'practice';

export interface WordPressAddress {
  port: number;
  dbSocket: string;
}

const run = promisify(execFile);

const config = (dbSocket: string) => `<?php
define('DB_NAME', 'wp');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:${dbSocket}');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '${WORDPRESS_ORIGIN}');
define('WP_SITEURL', '${WORDPRESS_ORIGIN}');
define('DISABLE_WP_CRON', true);
$_SERVER['HTTPS'] = 'on';
$table_prefix = 'wp_';
defined('ABSPATH') || define('ABSPATH', __DIR__ . '/');
require_once ABSPATH . 'wp-settings.php';
`;

const PLUGIN = `<?php
add_filter('use_block_editor_for_post', fn ($use) => $use && ($_COOKIE['site'] ?? '') !== 'wordpress-classic');
add_filter('wp_default_editor', fn () => 'html');
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_http_request', fn () => new WP_Error('offline', 'No outgoing requests'));
add_filter('pre_option_show_avatars', '__return_zero');
add_filter('should_load_remote_block_patterns', '__return_false');
remove_action('admin_init', '_maybe_update_core');
remove_action('admin_init', '_maybe_update_plugins');
remove_action('admin_init', '_maybe_update_themes');
// The welcome guide stays off, and no test's choices reach the next.
add_filter('get_user_metadata', fn ($value, $user, $key) => $key === 'wp_persisted_preferences'
  ? [['core/edit-post' => ['welcomeGuide' => false], '_modified' => '2100-01-01T00:00:00.000Z']] : $value, 10, 3);
`;

const INSTALL = `
define('WP_INSTALLING', true);
require 'wp-load.php';
require 'wp-admin/includes/upgrade.php';
wp_install('Practice blog', 'alice', 'alice@blog.example', true, '', '${PASSWORD}');
wp_insert_user(['user_login' => 'bob', 'user_pass' => '${PASSWORD}', 'role' => 'author']);
`;

/** Gives one line for each row. */
export async function sql(dbSocket: string, statements: string): Promise<string[]> {
  const options = ['--no-defaults', '-S', dbSocket, '-u', 'root', '--default-character-set=utf8mb4', '-NBr'];
  const client = run('mariadb', options, { maxBuffer: 2 ** 28 });
  // A client that cannot connect closes its input; its exit status tells why.
  client.child.stdin?.on('error', () => {}).end(statements);
  return (await client).stdout.split('\n').filter(Boolean);
}

async function copySite(site: string, dbSocket: string) {
  // Debian's tree links into other packages, some of them optional, and its own wp-config.php reads /etc.
  await run('cp', ['-rL', WORDPRESS_SOURCE, site]).catch((error) => {
    if (!existsSync(join(site, 'wp-load.php'))) throw error;
  });
  await writeFile(join(site, 'wp-config.php'), config(dbSocket));
  await mkdir(join(site, 'wp-content/mu-plugins'), { recursive: true });
  await writeFile(join(site, 'wp-content/mu-plugins/tests.php'), PLUGIN);
}

export async function startWordPress(): Promise<WordPressAddress & { stop(): Promise<void> }> {
  const mariadbd = findCommand('mariadbd');
  if (!mariadbd || !existsSync(WORDPRESS_SOURCE)) throw new Error('WordPress is not installed. Run: npm test');

  const dir = await mkdtemp(join(tmpdir(), 'publish-once-wp-'));
  const [site, dbSocket] = [join(dir, 'site'), join(dir, 'db.sock')];
  const children: ChildProcess[] = [];
  const running = () => children.filter((child) => child.pid && child.exitCode === null && child.signalCode === null);
  // Each child leads a process group, so that PHP's workers end with it. The data is thrown away anyway.
  const kill = () => running().map((child) => process.kill(-Number(child.pid), 'SIGKILL'));
  const start = (command: string, args: string[], env = {}) =>
    children.push(spawn(command, args, { stdio: 'ignore', detached: true, env: { ...process.env, ...env } }));
  process.once('exit', kill);

  async function stop() {
    const exits = running().map((child) => once(child, 'exit'));
    kill();
    process.off('exit', kill);
    await Promise.all(exits);
    await rm(dir, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    const db = [
      '--no-defaults',
      `--datadir=${dir}/db`,
      // A server that starts deletes the temporary tables of every other in this folder.
      `--tmpdir=${dir}`,
      '--innodb-log-file-size=8M',
      '--innodb-flush-log-at-trx-commit=0',
    ];
    await Promise.all([
      run('mariadb-install-db', [...db, '--auth-root-authentication-method=normal', '--skip-test-db']),
      copySite(site, dbSocket),
    ]);
    start(mariadbd, [...db, `--socket=${dbSocket}`, '--skip-networking', `--user=${userInfo().username}`]);
    await until(() => sql(dbSocket, 'CREATE DATABASE wp'), 'the database', 30_000);
    await run('php', ['-d', 'error_reporting=1', '-r', INSTALL], { cwd: site });

    const port = await freePort();
    start('php', ['-d', 'opcache.enable_cli=1', '-S', `127.0.0.1:${port}`, '-t', site], {
      PHP_CLI_SERVER_WORKERS: '4',
    });
    await until(async () => (await fetch(`http://127.0.0.1:${port}/wp-login.php`)).ok, 'WordPress');
    return { port, dbSocket, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
