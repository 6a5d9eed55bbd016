// One HTTPS server on loopback that plays every site, chosen by the Host header.
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { generate } from 'selfsigned';
import type { Host, Reply } from '../simulators/types';

export interface Server {
  port: number;
  close(): Promise<void>;
}

// Browsers silently resend a POST when a kept-alive socket closes before the first byte of the reply, so a dropped
// connection sends some bytes first. Firefox would accept a head that is merely cut short; the clashing lengths make
// both browsers report a network error with no status.
const BROKEN_HEAD = 'HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n';

export async function startServer(sites: readonly Host[]): Promise<Server> {
  const pem = await generate([{ name: 'commonName', value: 'localhost' }], { keyType: 'ec', algorithm: 'sha256' });
  const server = createServer({ key: pem.private, cert: pem.cert }, (request, response) => {
    answer(sites, request).then(
      (reply) => send(reply, response),
      (error) => {
        if (request.complete) console.error(`${request.method} ${request.headers.host}${request.url}`, error);
        send({ status: 500, body: 'The simulator failed.' }, response);
      },
    );
  });
  // Closing an idle socket just as a browser reuses it would provoke the same silent resend.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

async function answer(sites: readonly Host[], request: IncomingMessage): Promise<Reply> {
  const url = new URL(`https://${request.headers.host}${request.url}`);
  const site = sites.find(({ hosts }) => hosts.includes(url.hostname));
  if (!site) return { status: 404, body: 'No such site.' };
  return site.handle({ method: request.method ?? 'GET', url, headers: request.headers, body: await buffer(request) });
}

function send(reply: Reply, response: ServerResponse) {
  if (reply.drop) response.socket?.end(BROKEN_HEAD);
  else response.writeHead(reply.status, reply.headers).end(reply.body);
}
