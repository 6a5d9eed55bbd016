import type { ListStatus } from '../../core/model';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
/** Reading to the end is spread so that it costs about this many pages a day. */
const PAGES_A_DAY = 10;
/** A refresh comes at the same time each day, a little before the last one ended. */
const SLACK_MS = 4 * HOUR;

/** For this long a post in review or in trouble is looked up at every daily refresh, however deep it lies. */
export const WATCH_MS = 14 * DAY;

/** Only a read to the end sees what became of old posts: a short list gets one daily, and the longest weekly. */
export function isDueWhole({ completeAt, pages = 0 }: ListStatus, now: number): boolean {
  if (completeAt === undefined || completeAt > now) return true;
  return now - completeAt >= Math.min(Math.max(pages / PAGES_A_DAY, 1), 7) * DAY - SLACK_MS;
}
