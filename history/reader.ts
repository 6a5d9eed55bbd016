import type { fetchText, HttpRequest } from '../core/http';
import type { ReadProblem } from '../core/model';
import { builtInsOn } from '../platforms/support/lookup';
import type { Http, Platform } from '../platforms/support/platform';
import { ReadError } from '../platforms/support/replies';
import { db } from '../runtime/database';
import { isDiskFull } from '../runtime/messaging';
import { hasAccess } from './host-access';
import { requireWanted, unlessDeleted } from './read-guard';
import { fetchFor } from './read-origin';

export const RATE_LIMIT_WAIT_MS = 45_000;
const MAX_WAIT_MS = 3_600_000;

/** `Retry-After` is either seconds or a date. */
export function retryAfterMs(header = ''): number {
  return Number(header) * 1_000 || Date.parse(header) - Date.now() || 0;
}

export const quietUntilAfter = (waitMs: number): number =>
  Date.now() + Math.min(Math.max(waitMs, RATE_LIMIT_WAIT_MS), MAX_WAIT_MS);

/** Whose read it is. Containers and private windows can each have another account signed in. */
export interface Reader {
  tabId?: number;
  account?: string;
  /** It is for a private window: only a tab of one may make it, and nothing of it is stored. */
  isPrivate?: boolean;
}

export type ReadResult = Awaited<ReturnType<typeof fetchText>>;

/** Reads through a tab of the platform, with the page's own origin and cookies. With nothing, the background reads. */
export type TabReader = (platform: Platform, request: HttpRequest, reader: Reader) => Promise<ReadResult | undefined>;

let tabReader: TabReader | undefined;

export function setTabReader(reader: TabReader): void {
  tabReader = reader;
}

/** Runs a platform's reader. All reading goes through here, so that a rate limit silences all of it. */
export async function readPlatform<Result>(
  platform: Platform,
  read: (http: Http) => Promise<Result>,
  reader: Reader = {},
): Promise<Result> {
  const [record, granted] = await Promise.all([
    db.platforms.get(platform.id),
    hasAccess(platform),
    requireWanted(platform),
  ]);
  if (!granted) throw new ReadError('permission');
  if ((record?.quietUntil ?? 0) > Date.now()) throw new ReadError('rate-limit');

  const http: Http = async (request) => {
    const reply = (await tabReader?.(platform, request, reader)) ?? (await fetchFor(platform, request));
    if ('problem' in reply) throw new ReadError(reply.problem);
    if (reply.status === 429) throw new ReadError('rate-limit', retryAfterMs(reply.headers['retry-after']));
    if (reply.status >= 500) throw new ReadError('server');
    return reply;
  };
  try {
    return await read(http);
  } catch (error) {
    if (error instanceof ReadError && error.problem === 'rate-limit' && !reader.isPrivate) {
      const quietUntil = quietUntilAfter(error.waitMs);
      // Platforms on one host share one limit.
      for (const { id } of [platform, ...builtInsOn(platform.hosts[0] ?? '')])
        await unlessDeleted(platform, [], () => db.platforms.upsert(id, { quietUntil }));
    }
    throw error;
  }
}

export function problemOf(error: unknown): ReadProblem {
  if (error instanceof ReadError) return error.problem;
  console.error(error);
  return isDiskFull(error) ? 'storage' : 'shape';
}
