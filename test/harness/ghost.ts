// Real Ghost behind the test server, with one subscriber and a stand-in for Mailgun that counts the letters.
import { once } from 'node:events';
import { cp, symlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { GHOST } from '../../scripts/programs.js';
import { redirect, withHeaders } from '../simulators/http';
import type { Incoming, Reply } from '../simulators/types';
import { forward, freePort, serve } from './loopback';
import { startDatabase } from './mariadb';
import { until } from './wait';

export const GHOST_ORIGIN = 'https://letters.example';
const OWNER = { name: 'Writer', email: 'writer@letters.example', password: 'Practice-letters-1', blogTitle: 'Letters' };
const PRELOAD = fileURLToPath(new URL('ghost-preload.cjs', import.meta.url));

export class Ghost {
  readonly hosts = [new URL(GHOST_ORIGIN).host];
  /** The subject of each letter that reached the mail service. */
  emails: string[] = [];
  /** The next publish is stored, and the browser is told of a gateway timeout. */
  losesReply = false;
  #port = 0;
  #cookies: string[] = [];
  #stops: (() => unknown)[] = [];

  async start() {
    const mail = createServer(async (request, response) => {
      const subject = /name="subject"\r\n\r\n(.*)/.exec(await text(request))?.[1];
      if (subject) this.emails.push(subject);
      response.setHeader('content-type', 'application/json').end('{"id":"<1@letters.example>","message":"Queued"}');
    });
    await once(mail.listen(0, '127.0.0.1'), 'listening');
    const { dir, dbSocket, stop } = await startDatabase('ghost');
    this.#stops = [stop, () => mail.close()];
    this.#port = await freePort();
    const mailgun = {
      baseUrl: `http://127.0.0.1:${(mail.address() as AddressInfo).port}/v3`,
      apiKey: 'none',
      domain: 'letters.example',
    };
    const config = {
      url: GHOST_ORIGIN,
      server: { host: '127.0.0.1', port: this.#port },
      database: {
        client: 'mysql',
        connection: { socketPath: dbSocket, user: 'root', password: '', database: 'ghost' },
      },
      paths: { contentPath: join(dir, 'content') },
      bulkEmail: { mailgun },
      mail: { transport: 'stub' },
      security: { staffDeviceVerification: false },
      privacy: { useTinfoil: true },
      sendWelcomeEmail: false,
      updateCheck: { enabled: false },
      emailAnalytics: { enabled: false },
      explore: { update_url: '', testimonials_url: '' },
      logging: { transports: ['stderr'], level: 'error' },
    };
    await writeFile(join(dir, 'config.production.json'), JSON.stringify(config));
    await cp(join(GHOST, 'content'), join(dir, 'content'), { recursive: true });
    // Ghost takes its settings and its root from the working directory.
    for (const name of ['package.json', 'node_modules', 'core']) await symlink(join(GHOST, name), join(dir, name));
    const command = ['env', '-C', dir, process.execPath, '-r', PRELOAD, join(GHOST, 'index.js')];
    this.#stops.unshift(await serve(this.#port, command, { NODE_ENV: 'production' }));
    const setUp = async () => (await this.#call('POST', 'authentication/setup/', { setup: [OWNER] })).status === 201;
    await until(setUp, 'Ghost to be set up', 150_000);
    const session = await this.#call('POST', 'session/', { username: OWNER.email, password: OWNER.password });
    this.#cookies = session.headers['set-cookie'] as string[];
    await this.api('POST', 'members/', { members: [{ email: 'reader@letters.example' }] });
  }

  async stop() {
    for (const stop of this.#stops) await stop();
  }

  async handle(request: Incoming): Promise<Reply> {
    const { method, url, body } = request;
    if (url.pathname === '/sign-in')
      return withHeaders(redirect('/ghost/api/admin/site/'), { 'set-cookie': this.#cookies });
    const reply = await this.#forward(request);
    const isLost = this.losesReply && method === 'PUT' && body.includes('"status":"published"');
    if (isLost) this.losesReply = false;
    return isLost ? { status: 504, body: 'Gateway Timeout' } : reply;
  }

  async api(method: string, path: string, body?: object) {
    const reply = await this.#call(method, path, body);
    if (reply.status >= 300) throw new Error(`${method} ${path}: ${reply.status} ${reply.body}`);
    return JSON.parse(String(reply.body) || '{}');
  }

  async add(kind: 'posts' | 'pages', title: string, html: string, more = {}) {
    return (await this.api('POST', `${kind}/?source=html`, { [kind]: [{ title, html, ...more }] }))[kind][0];
  }

  /** The titles of all that is out or scheduled. */
  async titles(): Promise<string[]> {
    const read = async (kind: string) => (await this.api('GET', `${kind}/?filter=status:-draft&fields=title`))[kind];
    return [...(await read('posts')), ...(await read('pages'))].map(({ title }) => title).sort();
  }

  async reset() {
    for (const kind of ['posts', 'pages'])
      for (const { id } of (await this.api('GET', `${kind}/?fields=id`))[kind])
        await this.api('DELETE', `${kind}/${id}/`);
    this.emails = [];
  }

  #call(method: string, path: string, body?: object) {
    const cookie = this.#cookies.map((each) => each.split(';')[0]).join('; ');
    return this.#forward({
      method,
      url: new URL(`/ghost/api/admin/${path}`, GHOST_ORIGIN),
      headers: { host: this.hosts[0], origin: GHOST_ORIGIN, cookie, 'content-type': 'application/json' },
      body: Buffer.from(body ? JSON.stringify(body) : ''),
    });
  }

  #forward(request: Incoming) {
    return forward(this.#port, { ...request, headers: { ...request.headers, 'x-forwarded-proto': 'https' } });
  }
}
