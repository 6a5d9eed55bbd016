// Real Fossil from Debian's package, whose forum and ticket tracker the product knows nothing about.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Host, Incoming, Reply } from '../simulators/types';

export const FOSSIL = 'https://fossil.example';

export class Fossil implements Host {
  readonly hosts = ['fossil.example'];
  /** Answers 204 to whatever Fossil answers with a redirect, so that the page stays as it is. */
  silent = false;
  #dir = '';

  get #repository() {
    return join(this.#dir, 'site.fossil');
  }

  get #env() {
    return { ...process.env, FOSSIL_HOME: this.#dir, USER: 'admin' };
  }

  #run(...args: string[]) {
    return execFileSync('fossil', args, { env: this.#env, encoding: 'utf8' });
  }

  reset() {
    this.close();
    this.silent = false;
    this.#dir = mkdtempSync(join(tmpdir(), 'fossil-'));
    this.#run('init', '--admin-user', 'admin', this.#repository);
    this.#run('user', 'capabilities', 'nobody', 'ghjorzncw234', '-R', this.#repository);
    this.#run(
      'sql',
      '-R',
      this.#repository,
      "replace into config(name, value) values('require-captcha', 0), ('auto-hyperlink', 0)",
    );
  }

  close() {
    if (this.#dir) rmSync(this.#dir, { recursive: true, force: true });
  }

  /** The first line of each stored forum post or ticket. */
  stored(kind: 'f' | 't'): string[] {
    const query = kind === 't' ? 'select title from ticket' : "select comment from event where type='f' order by objid";
    return this.query(query);
  }

  addUser(name: string, password: string) {
    this.#run('user', 'new', name, '', password, '-R', this.#repository);
  }

  /** Gives one line for each row. */
  query(select: string): string[] {
    return this.#run('sql', '-R', this.#repository, '.mode list', select).split('\n').filter(Boolean);
  }

  async handle({ method, url, headers, body }: Incoming): Promise<Reply> {
    const fossil = spawn(
      'fossil',
      ['http', '--https', '--nocompress', '--nojail', '--baseurl', FOSSIL, this.#repository],
      { env: this.#env },
    );
    const head = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    fossil.stdin.end(
      Buffer.concat([Buffer.from(`${method} ${url.pathname}${url.search} HTTP/1.0\r\n${head.join('')}\r\n`), body]),
    );
    const raw = Buffer.concat(await fossil.stdout.toArray());
    const end = raw.indexOf('\r\n\r\n');
    const [statusLine = '', ...lines] = raw.subarray(0, end).toString().split('\r\n');
    const status = Number(statusLine.split(' ')[1]);
    if (this.silent && method === 'POST' && status === 302) return { status: 204 };
    return {
      status,
      headers: Object.fromEntries(lines.map((line) => line.split(/: (.*)/s, 2))),
      body: raw.subarray(end + 4),
    };
  }
}
