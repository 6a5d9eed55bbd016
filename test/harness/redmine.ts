// The notes on an issue of real Redmine, from Debian's package: a form, with previews and edits sent by script.
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import type { Incoming } from '../simulators/types';
import { clickOn, isVisible, replaceText, waitVisible } from '../simulators/user';
import { forward, freePort, run, serve } from './loopback';
import { enter, type RealApp, USER } from './real-app';
import { selectFrom } from './sqlite';

const SOURCE = '/usr/share/redmine';
// The rest of Debian's tree links to the machine's own instance.
const PARTS = ['Gemfile', 'app', 'db', 'lib', 'public'];

const GEMS = `
gem 'webrick'
gem 'sqlite3' unless dependencies.any? { |gem| gem.name == 'sqlite3' }
`;

// One process does it all, as Rails is slow to load.
const SERVER = `
Dir.chdir __dir__
require './config/environment'
ActiveRecord::Base.connection.execute 'PRAGMA synchronous = OFF'
ActiveRecord::Base.connection.migration_context.migrate
ActiveRecord::Base.descendants.each(&:reset_column_information)
Redmine::DefaultData::Loader.load 'en'
Setting.notified_events = []
user = User.find_by_login 'admin'
user.update! login: '${USER.name}', password: '${USER.password}', must_change_passwd: false
project = Project.create! name: 'Practice', identifier: 'practice'
Issue.create! project: project, tracker: Tracker.first, author: user, subject: 'Open for notes'
Rack::Handler::WEBrick.run Rails.application, Host: '127.0.0.1', Port: ARGV[0], AccessLog: []
`;

export class Redmine implements RealApp {
  readonly name = 'Redmine';
  readonly origin = 'https://redmine.example';
  readonly hosts = ['redmine.example'];
  readonly refusesEqual = false;
  readonly button = '#issue-form [name=commit]';
  #dir = '';
  #port = 0;
  #stop?: () => Promise<void>;

  get #database() {
    return join(this.#dir, 'redmine.sqlite');
  }

  async start() {
    this.#dir = await mkdtemp(join(tmpdir(), 'publish-once-redmine-'));
    const at = (path: string) => join(this.#dir, path);
    await run('cp', ['-r', join(SOURCE, 'config'), this.#dir]);
    await rm(at('config/database.yml'));
    await run('cp', ['-rL', ...PARTS.map((part) => join(SOURCE, part)), this.#dir]);
    for (const folder of ['config', 'log', 'tmp']) await mkdir(at(`instances/default/${folder}`), { recursive: true });
    const database = { production: { adapter: 'sqlite3', database: this.#database, timeout: 5_000 } };
    await writeFile(at('instances/default/config/database.yml'), JSON.stringify(database));
    await writeFile(at('Gemfile.local'), GEMS);
    await writeFile(at('server.rb'), SERVER);
    this.#port = await freePort();
    this.#stop = await serve(this.#port, ['ruby', at('server.rb'), String(this.#port)], {
      RAILS_ENV: 'production',
      RAILS_SERVE_STATIC_FILES: '1',
      SECRET_KEY_BASE: crypto.randomUUID(),
    });
  }

  async stop() {
    await this.#stop?.();
    if (this.#dir) await rm(this.#dir, { recursive: true, force: true });
  }

  handle(request: Incoming) {
    return forward(this.#port, { ...request, headers: { ...request.headers, 'x-forwarded-proto': 'https' } });
  }

  isPost({ url }: Incoming) {
    return url.pathname === '/issues/1';
  }

  stored() {
    return selectFrom(this.#database, 'SELECT notes FROM journals');
  }

  async signIn(page: Page) {
    await page.goto(`${this.origin}/login`);
    await enter(page, { '#username': USER.name, '#password': USER.password });
  }

  search(page: Page, words: string) {
    return enter(page, { '#q': words });
  }

  open(page: Page) {
    return page.goto(`${this.origin}/issues/1`);
  }

  async write(page: Page, text: string) {
    if (!(await isVisible(page, '#update'))) await clickOn(page, '#content > .contextual .icon-edit');
    // The form is scrolled to slowly, and its button moves meanwhile.
    await page.waitForFunction('jQuery(":animated").length === 0');
    await replaceText(page, '#issue_notes', text);
  }

  async preview(page: Page) {
    await clickOn(page, '#add_notes .tab-preview');
    await waitVisible(page, '#preview_issue_notes p');
    await clickOn(page, '#add_notes .tab-edit');
  }

  async edit(page: Page, from: string, to: string) {
    const [id] = await selectFrom(this.#database, `SELECT id FROM journals WHERE notes = '${from}'`);
    await clickOn(page, `#change-${id} .icon-edit`);
    await replaceText(page, `#journal_${id}_notes`, to);
    await clickOn(page, `#journal-${id}-form [name=commit]`);
    await waitVisible(page, `#journal-${id}-notes`);
  }
}
