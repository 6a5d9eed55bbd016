import { DAY } from './limits';
import { type Difference, isStuck, type Report } from './model';
import { isOpen, type Recovery } from './recovery';

export const COUNTED_FOR_MS = 30 * DAY;

export interface Outcome {
  restored: number;
  /** All that are stuck, or were lately and are still wanted, whether or not anybody has tried. */
  total: number;
  oldestSince?: number;
}

export const keyOf = ({ id, avitoId }: Pick<Difference, 'id' | 'avitoId'>): string =>
  id ? `id ${id}` : `number ${avitoId}`;

export function outcomeOf(
  { differences, unstuck = [] }: Pick<Report, 'differences' | 'unstuck'>,
  recoveries: Recovery[],
  now: number,
): Outcome {
  const stuck = new Map(differences.filter(isStuck).map(({ key, since }) => [key, since]));
  const isLive = new Map(unstuck.filter(({ at }) => at > now - COUNTED_FOR_MS).map((each) => [each.key, each.isLive]));
  for (const recovery of recoveries) {
    const { state, since, changedAt, original } = recovery;
    const key = keyOf(recovery);
    // That one was put back before it went offline.
    if (original.kind === 'live-not-in-feed') continue;
    if (isOpen(state) && !isLive.get(key)) stuck.set(key, since);
    else if (state === 'restored' && changedAt > now - COUNTED_FOR_MS) isLive.set(key, true);
  }
  for (const key of stuck.keys()) isLive.set(key, false);
  const oldest = [...stuck.values()].reduce((a, b) => Math.min(a, b), Infinity);
  const restored = [...isLive.values()].filter(Boolean).length;
  return { restored, total: isLive.size, oldestSince: stuck.size > 0 ? oldest : undefined };
}
