import type { Measures, PreflightFailure } from '../../../core/preflight';
import type { SavedDraft } from '../../../platforms/drafts/source';
import type { Day } from './calendar';
import type { Quarantine, Series } from './model';
import { agreesWithOutline } from './titles';

export interface CheckedDraft {
  title: string;
  measures: Measures;
  isReserve: boolean;
  /** The author has queued it for this very day, which says more than its title. */
  isQueued?: boolean;
  bySchedule: boolean;
  /** The earlier day that went out with this very body. */
  repeatsDay?: number;
}

/** The series' own rules that a draft fails on a day. */
export function ruleFailures(series: Series, day: Day, draft: CheckedDraft): PreflightFailure[] {
  const { rules, outline } = series;
  const failures: PreflightFailure[] = [];
  // A generator can die between saving a title and saving its text.
  const least = { bytes: Math.max(rules.bytes, draft.bySchedule ? 1 : 0), cjk: rules.cjk };
  for (const rule of ['bytes', 'cjk'] as const) {
    const measured = draft.measures.fingerprint ? draft.measures[rule] : 0;
    if (measured < least[rule]) failures.push({ rule, measured, needed: least[rule] });
  }
  const expected = outline[day.number - 1];
  const isChosen = draft.isReserve || draft.isQueued;
  if (rules.outline && expected && !isChosen && !agreesWithOutline(series, draft.title, day.number)) {
    failures.push({ rule: 'outline', expected });
  }
  if (rules.repeat && draft.repeatsDay) failures.push({ rule: 'repeat', day: draft.repeatsDay });
  return failures;
}

/** A post keeps its draft's own date. Only one within the day, and not ahead, fills the day at once. */
export function isMisdated({ fixedAt }: SavedDraft, day: Day, now: number): boolean {
  return fixedAt !== undefined && (fixedAt < day.opensAt || fixedAt > Math.max(now, day.runAt));
}

/** What a release is given for. */
export const signatureOf = (failures: PreflightFailure[]): string => JSON.stringify(failures);

export function isHeld({ failures, released }: Pick<Quarantine, 'failures' | 'released'>): boolean {
  return failures.length > 0 && released !== signatureOf(failures);
}
