import browser from 'webextension-polyfill';
import { fetchText, type HttpRequest } from '../core/http';
import { READ_TIMEOUT_MS } from '../core/limits';
import type { ReadProblem } from '../core/model';
import { builtInsOn } from '../platforms/support/lookup';
import type { Http, Platform } from '../platforms/support/platform';
import { ReadError } from '../platforms/support/replies';
import { notify, readRoom, type Seat } from '../publish/background/seats';
import type { ReadReceipt } from '../publish/model/messages';
import { db } from '../runtime/database';
import { hasAccess } from './host-access';

export const RATE_LIMIT_WAIT_MS = 45_000;
const MAX_WAIT_MS = 3_600_000;

/** `Retry-After` is either seconds or a date. */
function retryAfterMs(header = ''): number {
  return Number(header) * 1_000 || Date.parse(header) - Date.now() || 0;
}

/** Whose read it is. Containers and private windows can each have another account signed in. */
export interface Reader {
  tabId?: number;
  account?: string;
}

function seatFor(seats: Seat[], { tabId, account }: Reader): Seat | undefined {
  const editors = seats.filter((seat) => seat.draft);
  return (
    seats.find((seat) => seat.tabId === tabId) ??
    editors.findLast((seat) => account && seat.account === account) ??
    editors.at(-1)
  );
}

/** A tab of the platform reads with the page's own origin and cookies. */
async function sendRequest(platform: Platform, request: HttpRequest, reader: Reader): Promise<ReadReceipt> {
  const own = (await readRoom()).seats.filter((seat) => seat.platform === platform.id);
  const seat = seatFor(own, reader);
  const tab = seat && (await browser.tabs.get(seat.tabId).catch(() => undefined));
  if (seat && tab && !tab.discarded && !('frozen' in tab && tab.frozen)) {
    const reply = await notify<ReadReceipt>(seat, { type: 'read', request }, READ_TIMEOUT_MS);
    if (reply === 'busy') return { problem: 'network' };
    // A page that navigates, or whose origin the platform refuses, leaves the read to the background.
    if (reply !== 'gone' && !('problem' in reply && reply.problem === 'network')) return reply;
  }
  return fetchText(request);
}

/** Runs a platform's reader. All reading goes through here, so that a rate limit silences all of it. */
export async function readPlatform<Result>(
  platform: Platform,
  read: (http: Http) => Promise<Result>,
  reader: Reader = {},
): Promise<Result> {
  const [record, granted] = await Promise.all([db.platforms.get(platform.id), hasAccess(platform)]);
  if (!granted) throw new ReadError('permission');
  if ((record?.quietUntil ?? 0) > Date.now()) throw new ReadError('rate-limit');

  const http: Http = async (request) => {
    const reply = await sendRequest(platform, request, reader);
    if ('problem' in reply) throw new ReadError(reply.problem);
    if (reply.status === 429) throw new ReadError('rate-limit', retryAfterMs(reply.headers['retry-after']));
    if (reply.status >= 500) throw new ReadError('server');
    return reply;
  };
  try {
    return await read(http);
  } catch (error) {
    if (error instanceof ReadError && error.problem === 'rate-limit') {
      const quietUntil = Date.now() + Math.min(Math.max(error.waitMs, RATE_LIMIT_WAIT_MS), MAX_WAIT_MS);
      // Platforms on one host share one limit.
      for (const { id } of [platform, ...builtInsOn(platform.hosts[0] ?? '')])
        await db.platforms.upsert(id, { quietUntil });
    }
    throw error;
  }
}

export function problemOf(error: unknown): ReadProblem {
  if (error instanceof ReadError) return error.problem;
  console.error(error);
  return isDiskFull(error) ? 'storage' : 'shape';
}

/** Dexie wraps the browser's error in an AbortError where it is the commit that fails. */
export function isDiskFull(error: unknown): boolean {
  const { name, inner } = Object(error) as { name?: string; inner?: { name?: string } };
  return name === 'QuotaExceededError' || inner?.name === 'QuotaExceededError';
}
