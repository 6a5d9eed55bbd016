// Real programs behind the test server: their ports, their processes and the way to them.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import type { Incoming, Reply } from '../simulators/types';
import { until } from './wait';

export const run = promisify(execFile);

export async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export async function forward(port: number, { method, url, headers, body }: Incoming): Promise<Reply> {
  const outgoing = request({
    host: '127.0.0.1',
    port,
    path: url.pathname + url.search,
    method,
    headers: { ...headers, 'accept-encoding': 'identity', 'content-length': body.length },
    agent: false,
  });
  const [response] = await once(outgoing.end(body), 'response');
  const { connection: _connection, 'content-length': _length, ...kept } = response.headers;
  return { status: response.statusCode, headers: kept, body: await buffer(response) };
}

/** Resolves, once the port answers, to the function that ends the program. */
export async function serve(port: number, [command, ...args]: string[], env: Record<string, string>) {
  // It leads a process group, so that its workers end with it.
  const child = spawn(command, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
    env: { ...process.env, ...env },
  });
  let errors = '';
  child.stderr.on('data', (chunk) => {
    errors = (errors + chunk).slice(-4_000);
  });
  await once(child, 'spawn');
  const hasEnded = () => child.exitCode !== null || child.signalCode !== null;
  const kill = () => hasEnded() || process.kill(-child.pid, 'SIGKILL');
  process.once('exit', kill);

  async function stop() {
    process.off('exit', kill);
    if (!hasEnded()) await Promise.all([once(child, 'exit'), kill()]);
  }

  try {
    await until(
      () => hasEnded() || fetch(`http://127.0.0.1:${port}/robots.txt`, { redirect: 'manual' }),
      `${command} to answer`,
      100_000,
    );
    if (hasEnded()) throw new Error(`${command} ended: ${errors}`);
    return stop;
  } catch (error) {
    await stop();
    throw error;
  }
}
