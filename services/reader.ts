import browser from 'webextension-polyfill';
import { fetchText, type HttpRequest } from '../core/http';
import { READ_TIMEOUT_MS } from '../core/limits';
import type { ReadReceipt } from '../core/messages';
import type { ReadProblem } from '../core/model';
import { builtInsOn } from '../platforms/support/lookup';
import type { Http, Platform } from '../platforms/support/platform';
import { ReadError } from '../platforms/support/replies';
import { db } from './database';
import { hasAccess } from './host-access';
import { notify, readRoom, type Seat } from './seats';

export const RATE_LIMIT_WAIT_MS = 45_000;
const MAX_WAIT_MS = 3_600_000;

/** `Retry-After` is either seconds or a date. */
function retryAfterMs(header = ''): number {
  return Number(header) * 1_000 || Date.parse(header) - Date.now() || 0;
}

/** A tab of the platform reads with the page's own origin and cookies, which also suits containers. */
async function sendRequest(platform: Platform, request: HttpRequest, tabId?: number): Promise<ReadReceipt> {
  const { seats } = await readRoom();
  const own = seats.filter((seat: Seat) => seat.platform === platform.id);
  const seat = own.find((each) => each.tabId === tabId) ?? own.findLast((each) => each.draft);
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
  tabId?: number,
): Promise<Result> {
  const [record, granted] = await Promise.all([db.platforms.get(platform.id), hasAccess(platform)]);
  if (!granted) throw new ReadError('permission');
  if ((record?.quietUntil ?? 0) > Date.now()) throw new ReadError('rate-limit');

  const http: Http = async (request) => {
    const reply = await sendRequest(platform, request, tabId);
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
