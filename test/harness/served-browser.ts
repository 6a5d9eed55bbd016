// A lean browser, with the server that all its host names lead to.
import type { Host } from '../simulators/types';
import { type BrowserName, launch, type Options, type Session } from './browser';
import { startServer } from './server';

export interface ServedBrowser {
  session: Session;
  close(): Promise<void>;
}

export type OwnOptions = Omit<Options, 'port'>;

export async function openBrowser(name: BrowserName, hosts: Host[], options?: OwnOptions): Promise<ServedBrowser> {
  const server = await startServer(hosts);
  const session = await launch(name, { port: server.port, isLean: true, ...options });
  return { session, close: () => session.close().finally(server.close) };
}
