import type { SavedDraft } from '../../../platforms/drafts/source';
import type { Day } from './calendar';
import { pressesOn } from './day-status';
import { type Entry, type Facts, logOf } from './model';
import { isHeld } from './rules';
import { agreesWithOutline, mayBeFor } from './titles';

export type Choice =
  | { kind: 'article'; draft: SavedDraft }
  /** The day has no article. These may cover it, in this order. */
  | { kind: 'none'; reserves: SavedDraft[] }
  | { kind: 'ambiguous' | 'unqueued' };

export function reservesOf({ entries, series }: Facts): Entry[] {
  return entries
    .filter(({ seriesId, role }) => seriesId === series.id && role === 'reserve')
    .sort((a, b) => a.order - b.order);
}

/** The date on which a reserve was spent. Presses that provably sent nothing spend none. */
export function spentOn({ presses }: Facts, { id, usedOn }: Entry): string | undefined {
  const own = presses.filter(({ attempt }) => attempt.draftId === id);
  return own.length > 0 && own.every(({ attempt }) => attempt.state === 'not-sent') ? undefined : usedOn;
}

/** How many days the reserves can still cover, as far as is known. */
export function reserveDays(facts: Facts): number {
  const unfit = [...facts.progress.missing, ...facts.quarantined.filter(isHeld).map(({ id }) => id)];
  return reservesOf(facts).filter((entry) => !spentOn(facts, entry) && !unfit.includes(entry.id)).length;
}

export function queuedFor({ entries, series }: Facts, day: Day): Entry | undefined {
  return entries.find((entry) => entry.seriesId === series.id && entry.role === 'queued' && entry.day === day.number);
}

/** What a day is to publish, given a draft list that was read cleanly and to its end. */
export function choose(facts: Facts, day: Day, drafts: SavedDraft[]): Choice {
  const { series, entries, progress } = facts;
  const saved = (id: string | undefined): SavedDraft | undefined => drafts.find((draft) => draft.id === id);
  const queued = saved(queuedFor(facts, day)?.id);
  if (queued) return { kind: 'article', draft: queued };

  const free = drafts.filter(({ id }) => !entries.some((entry) => entry.id === id));
  const [draft, rival] = free.filter(({ title }) => agreesWithOutline(series, title, day.number));
  if (draft) return rival ? { kind: 'ambiguous' } : { kind: 'article', draft };

  // A draft that was the day's until it was renamed, or that the author tried to publish, is an article too.
  const log = logOf(progress, day.date);
  const known = [log.draftId, ...pressesOn(facts, day).map(({ attempt }) => attempt.draftId)];
  if (free.some(({ id, title }) => known.includes(id) || mayBeFor(series, title, day.number))) {
    return { kind: 'unqueued' };
  }
  // A reserve whose request left stays with its day, for the retry.
  const unused = reservesOf(facts).filter((entry) => (spentOn(facts, entry) ?? day.date) === day.date);
  return { kind: 'none', reserves: unused.flatMap(({ id }) => (log.skipped.includes(id) ? [] : (saved(id) ?? []))) };
}
