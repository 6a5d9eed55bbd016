// A new section on a talk page of real MediaWiki, from Debian's package: a form, under WikiEditor's toolbar.
import { appendFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import type { Incoming } from '../simulators/types';
import { replaceText, waitVisible } from '../simulators/user';
import { forward, freePort, run, serve } from './loopback';
import { enter, follow, hasField, type RealApp, USER } from './real-app';
import { selectFrom } from './sqlite';

const SOURCE = '/usr/share/mediawiki';
const TALK = 'index.php?title=Talk:Main_Page';
const TOOLBAR = '.wikiEditor-ui-toolbar .tool';

const settings = (dir: string) => `
$wgCacheDirectory = '${dir}/cache';
$wgEnableEmail = false;
$wgJobRunRate = 0;
$wgRateLimits = [];
$wgPasswordAttemptThrottle = [];
wfLoadExtension('WikiEditor');
`;

const LATEST_TALK = `
  SELECT old_text FROM page JOIN slots ON slot_revision_id = page_latest JOIN content ON content_id = slot_content_id
  JOIN text ON 'tt:' || old_id = CAST(content_address AS TEXT) WHERE page_namespace = 1`;

export class MediaWiki implements RealApp {
  readonly name = 'MediaWiki';
  readonly origin = 'https://wiki.example';
  readonly hosts = ['wiki.example'];
  /** It mostly answers a resent form with an edit conflict. */
  readonly refusesEqual = true;
  readonly button = '#wpSave';
  #dir = '';
  #port = 0;
  #stop?: () => Promise<void>;

  async start() {
    const dir = await mkdtemp(join(tmpdir(), 'publish-once-wiki-'));
    this.#dir = dir;
    const env = { MW_CONFIG_FILE: join(dir, 'LocalSettings.php') };
    const site = [`--server=${this.origin}`, '--scriptpath=', '--skins=Vector', `--confpath=${dir}`];
    const database = ['--dbtype=sqlite', '--dbname=wiki', `--dbpath=${dir}`];
    const owner = [`--pass=${USER.password}`, 'Practice', USER.name];
    await run('php', [`${SOURCE}/maintenance/install.php`, ...site, ...database, ...owner], {
      env: { ...process.env, ...env },
    });
    await appendFile(env.MW_CONFIG_FILE, settings(dir));
    this.#port = await freePort();
    const php = ['php', '-d', 'opcache.enable_cli=1', '-S', `127.0.0.1:${this.#port}`, '-t', SOURCE];
    this.#stop = await serve(this.#port, php, env);
  }

  async stop() {
    await this.#stop?.();
    if (this.#dir) await rm(this.#dir, { recursive: true, force: true });
  }

  handle(request: Incoming) {
    return forward(this.#port, { ...request, headers: { ...request.headers, 'x-forwarded-proto': 'https' } });
  }

  isPost(request: Incoming) {
    return hasField(request, 'wpSave') && request.body.includes('name="wpSection"\r\n\r\nnew\r\n');
  }

  async stored() {
    const [talk = ''] = await selectFrom(join(this.#dir, 'wiki.sqlite'), LATEST_TALK);
    return talk
      .split(/^==.*==$/m)
      .slice(1)
      .map((section) => section.trim());
  }

  async signIn(page: Page) {
    await page.goto(`${this.origin}/index.php?title=Special:UserLogin`);
    await enter(page, { '#wpName1': USER.name, '#wpPassword1': USER.password });
  }

  search(page: Page, words: string) {
    return enter(page, { '#searchInput': words });
  }

  open(page: Page) {
    return page.goto(`${this.origin}/${TALK}&action=edit&section=new`);
  }

  async write(page: Page, text: string) {
    // The toolbar comes late, and moves the button.
    await waitVisible(page, TOOLBAR);
    await replaceText(page, '#wpSummary', text.slice(0, 30));
    await replaceText(page, '#wpTextbox1', text);
  }

  async preview(page: Page) {
    await follow(page, '#wpPreview');
    await waitVisible(page, TOOLBAR);
  }

  async edit(page: Page, from: string, to: string) {
    const section = (await this.stored()).indexOf(from) + 1;
    await follow(page, `.mw-editsection a[href$="section=${section}"]`);
    await waitVisible(page, TOOLBAR);
    await replaceText(page, '#wpTextbox1', `== ${from.slice(0, 30)} ==\n\n${to}`);
    await follow(page, this.button);
  }
}
