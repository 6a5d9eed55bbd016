/* How sketches are indexed, so that finding a body's copies takes the same few lookups at any size of history. */
import { fingerprint } from '../../core/fingerprint';
import { anchorsOf } from '../../core/sketch';

const STRETCHES = 16;
/** A key is an anchor and then a slot for the platform, so that one range covers all platforms. */
const SLOTS = 2 ** 20;
const MAX_CANDIDATES = 6;

/** An anchor that more posts have is part of a template, and the rest of them need not be read. */
export const MAX_POSTS_AN_ANCHOR = 8;

const slotOf = (platform: string): number => Number.parseInt(fingerprint(platform), 36) % SLOTS;

export function indexKeysOf(sketch: string, platform: string): number[] {
  return anchorsOf(sketch, STRETCHES).map((anchor) => anchor * SLOTS + slotOf(platform));
}

/** Ranges of keys, on one platform or on all. More are sought than are stored, because edits move the stretches. */
export function soughtAnchorsOf(sketch: string, platform?: string): [first: number, last: number][] {
  const [first, last] = platform ? [slotOf(platform), slotOf(platform)] : [0, SLOTS - 1];
  return anchorsOf(sketch, STRETCHES, 2).map((anchor) => [anchor * SLOTS + first, anchor * SLOTS + last]);
}

/** Of the posts that each anchor led to, those that are worth comparing. A rare anchor counts for more. */
export function bestCandidates<Id>(found: Id[][]): Id[] {
  const scores = new Map<Id, number>();
  for (const ids of found) for (const id of ids) scores.set(id, (scores.get(id) ?? 0) + 1 / ids.length ** 2);
  return [...scores]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MAX_CANDIDATES)
    .map(([id]) => id);
}
