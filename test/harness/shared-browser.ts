// A start of Firefox costs as much as five tests, so the files that one worker runs hand it on.
import { inject } from 'vitest';
import type { Host } from '../simulators/types';
import type { BrowserName, Session } from './browser';
import { type OwnOptions, openBrowser, type ServedBrowser } from './served-browser';

let idle: { session: Session; hosts: Host[] } | undefined;

/** Like `openBrowser`, but a Firefox with no options may be one that was reset. Chromium starts as fast as it resets. */
export async function borrowBrowser(name: BrowserName, given: Host[], options?: OwnOptions): Promise<ServedBrowser> {
  if (options || name === 'chromium') return openBrowser(name, given, options);
  const known = idle;
  idle = undefined;
  const hosts = known?.hosts ?? [];
  hosts.push(...given);
  // It ends with the worker, which leaves no time to remove the profile.
  const { session } = known ?? (await openBrowser(name, hosts, { profileIn: inject('profiles') }));
  return {
    session,
    async close() {
      await session.reset();
      hosts.length = 0;
      idle = { session, hosts };
    },
  };
}
