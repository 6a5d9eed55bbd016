// examples/publish.js, run as a cron job would run it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, inject, test } from 'vitest';
import { findBrowser } from '../../scripts/programs.js';
import { type Server, startServer } from '../harness';
import { chromium } from '../harness/chromium';
import { firefox } from '../harness/firefox';
import { Ithelp } from '../simulators';
import { SIGN_IN_PATH } from '../simulators/base-site';

const site = new Ithelp();
let server: Server;
let folder: string;

beforeAll(async () => {
  server = await startServer([site]);
  folder = await mkdtemp(join(tmpdir(), 'publish-once-example-'));
});
beforeEach(() => site.reset());
afterAll(async () => {
  await server.close();
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
});

async function run(title: string, body = `The text of ${title}.`, changes = {}) {
  const engine = { chromium, firefox }[inject('browser')];
  const job = JSON.parse(await readFile('examples/ithelp.json', 'utf8'));
  job.steps[0].text = title;
  job.launch = { ...engine.launchOptions(server.port), executablePath: findBrowser(inject('browser')) };
  job.extension = resolve(engine.buildDir);
  job.url = `${site.origin}${SIGN_IN_PATH}?${new URLSearchParams({ site: site.id, as: 'alice', next: site.newPostPath })}`;
  await writeFile(join(folder, 'day-23.md'), body);
  await writeFile(join(folder, 'job.json'), JSON.stringify({ ...job, ...changes }));
  const [code] = await once(
    spawn(process.execPath, ['examples/publish.js', join(folder, 'job.json')], {
      stdio: ['ignore', 'ignore', 'inherit'],
      timeout: 45_000,
    }),
    'exit',
  );
  return code;
}

test('running it twice publishes once', async () => {
  expect([await run('Twice'), await run('Twice')]).toEqual([0, 5]);
  expect(await site.posts()).toMatchObject([{ title: 'Twice', body: 'The text of Twice.' }]);
});

test('a refusal exits with 1, a secret with 7, and a job that cannot run with 2', async () => {
  await site.setFaults({ publish: 'refuse' });
  expect(await run('Refused')).toBe(1);
  const token = ['ghp', 'k3Jd8Qw1Zr7Tn5Vb2Xc9Lm4Hs6Pf0Gy8AeUi'].join('_');
  expect(await run('Leaky', `export TOKEN=${token}`)).toBe(7);
  expect(await run('No address', 'Text', { url: undefined })).toBe(2);
  expect(site.publishRequests).toBe(1);
});

test('an unknown result exits with 6, and the next run sends nothing', async () => {
  await site.setFaults({ silent: true, publish: 'vanish' });
  expect([await run('Unknown'), await run('Unknown')]).toEqual([6, 6]);
  expect(site.publishRequests).toBe(1);
});
