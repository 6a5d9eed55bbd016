// Replies in real Fossil's forum: a plain form, whose Submit comes only after a preview.
import type { Page } from 'puppeteer-core';
import type { Incoming } from '../simulators/types';
import { replaceText } from '../simulators/user';
import { FOSSIL, Fossil } from './fossil';
import { enter, follow, hasField, type RealApp, USER } from './real-app';

const POSTS = 'forumpost join blob on rid = fpid';
const IS_LATEST = 'fpid not in (select fprev from forumpost where fprev)';

export class FossilForum implements RealApp {
  readonly #fossil = new Fossil();
  readonly name = 'Fossil';
  readonly origin = FOSSIL;
  readonly hosts = this.#fossil.hosts;
  readonly refusesEqual = false;
  readonly button = '[name=submit]';
  #thread = '';

  async start() {
    this.#fossil.reset();
    this.#fossil.addUser(USER.name, USER.password);
    this.#fossil.query("replace into config(name, value) values('search-forum', 1)");
    const body = Buffer.from('title=Open+for+replies&content=A+text.&mimetype=text/plain&submit=Submit');
    const headers = {
      host: this.hosts[0],
      referer: `${FOSSIL}/forume1`,
      'content-type': 'application/x-www-form-urlencoded',
      'content-length': String(body.length),
    };
    await this.handle({ method: 'POST', url: new URL(headers.referer), headers, body });
    [this.#thread] = this.#fossil.query(`select uuid from ${POSTS}`);
  }

  async stop() {
    this.#fossil.close();
  }

  handle(request: Incoming) {
    return this.#fossil.handle(request);
  }

  isPost(request: Incoming) {
    return hasField(request, 'reply') && hasField(request, 'submit');
  }

  async stored() {
    const artifacts = this.#fossil.query(`select hex(content(uuid)) from ${POSTS} where ${IS_LATEST}`);
    return artifacts.map((hex) => String(Buffer.from(hex, 'hex')).match(/^W \d+\n(.*)\nZ /ms)[1]);
  }

  async signIn(page: Page) {
    await page.goto(`${FOSSIL}/login`);
    await enter(page, { '#u': USER.name, '#p': USER.password });
  }

  async search(page: Page, words: string) {
    await page.goto(`${FOSSIL}/forum`);
    await enter(page, { '[name=s]': words });
  }

  async open(page: Page) {
    await page.goto(`${FOSSIL}/forumpost/${this.#thread}`);
    await follow(page, '[name=reply]');
  }

  async write(page: Page, text: string) {
    await replaceText(page, 'textarea', text);
    await this.preview(page);
  }

  preview(page: Page) {
    return follow(page, '[name=preview]');
  }

  async edit(page: Page, from: string, to: string) {
    const [id] = this.#fossil.query(`select fpid from ${POSTS} where instr(cast(content(uuid) as text), '${from}')`);
    await follow(page, `#forum${id} [name=edit]`);
    await this.write(page, to);
    await follow(page, this.button);
  }
}
