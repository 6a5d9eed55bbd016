/* Whether the history can say that a platform lacks a piece of writing. */
import { bodyKey, isPublished } from '../../core/identity';
import { type Attempt, type ListStatus, type PlatformRecord, UNKNOWN_ACCOUNT } from '../../core/model';
import { titleKey } from '../../core/title';
import { db } from '../../runtime/database';
import type { Entry } from '../files/entries';

/** The whole list is read at least this often, while it can be read. */
const FRESH_MS = 7 * 86_400_000;

export interface Coverage {
  /** Each platform in use, and whether its list is known whole. */
  isKnown: Map<string, boolean>;
  /** The presses whose result is unknown, each with the keys that its post would have. */
  open: { attempt: Attempt; keys: string[] }[];
}

function isKnownWhole({ account = UNKNOWN_ACCOUNT }: PlatformRecord, lists: ListStatus[], now: number): boolean {
  const { completeAt, readAt = 0, problem, isExcerpt } = lists.find((list) => list.account === account) ?? {};
  return completeAt !== undefined && !problem && !isExcerpt && now - readAt < FRESH_MS;
}

export async function readCoverage(): Promise<Coverage> {
  const [records, lists, attempts] = await Promise.all([
    db.platforms.toArray(),
    db.lists.toArray(),
    db.attempts.where('state').anyOf('submitting', 'submitted', 'unconfirmed').toArray(),
  ]);
  const isKnown = new Map<string, boolean>();
  for (const record of records) {
    const own = lists.filter(({ platform }) => platform === record.id);
    const isInUse = !record.off && (record.usedAt !== undefined || own.some(({ readAt }) => readAt));
    if (isInUse) isKnown.set(record.id, isKnownWhole(record, own, Date.now()));
  }
  const open = attempts
    .filter(({ quiet }) => !quiet)
    .map((attempt) => ({ attempt, keys: [titleKey(attempt.title), bodyKey(attempt.body)].filter(Boolean) }));
  return { isKnown, open };
}

export type Presence = { kind: 'post' | 'missing' | 'unknown' } | { kind: 'open'; attempt: Attempt };

/** To call a piece missing is to invite a copy, so that takes a whole, fresh list and no press in doubt. */
export function presenceOn(platform: string, piece: Entry[], { isKnown, open }: Coverage): Presence {
  const post = piece.find((entry) => entry.platform === platform);
  if (post && isPublished(post)) return { kind: 'post' };
  const press = open.find(
    ({ attempt, keys }) =>
      attempt.platform === platform &&
      piece.some(({ key, bodies }) => keys.some((each) => each === key || bodies.includes(each))),
  );
  if (press) return { kind: 'open', attempt: press.attempt };
  return { kind: post ? 'post' : isKnown.get(platform) ? 'missing' : 'unknown' };
}
