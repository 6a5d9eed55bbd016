import { isSameOwner, type Owner } from '../../../core/identity';
import type { Draft } from '../../../core/model';
import { db } from '../../../runtime/database';
import { type Day, dayAt } from '../model/calendar';
import { belongsTo } from '../model/day-status';
import type { Entry, Series } from '../model/model';
import { progressOf } from './facts';

export interface Membership {
  series: Series;
  day: Day;
  entry?: Entry;
  /** The draft is open in the schedule's own tab. */
  bySchedule: boolean;
}

/** The series, running at that time, that a draft is part of. Without a tab, the time tells whether it was the schedule's. */
export async function membershipOf(draft: Draft & Owner, at: number, tabId?: number): Promise<Membership | undefined> {
  const { platform, draftId, title } = draft;
  const running = (await db.series.where({ platform }).toArray()).filter((series) => isSameOwner(series, draft));
  if (running.length === 0) return undefined;
  const entry = draftId ? await db.seriesEntries.get([platform, draftId]) : undefined;
  const found: Membership[] = [];
  for (const series of running) {
    const { tab, skew } = await progressOf(series);
    const day = dayAt(series, at + skew);
    const isOwnTab = tab !== undefined && (tabId === undefined ? tab.openedAt <= at : tab.id === tabId);
    const bySchedule = isOwnTab && tab.draftId === draftId;
    if (day && (bySchedule || belongsTo(series, title, entry))) found.push({ series, day, entry, bySchedule });
  }
  return found.find(({ bySchedule }) => bySchedule) ?? found.find(({ series }) => !series.wholeAccount) ?? found[0];
}
