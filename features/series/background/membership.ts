import type { Attempt, Draft } from '../../../core/model';
import { isSameOwner, type Owner } from '../../../history/identity';
import { db } from '../../../runtime/database';
import { type Day, dayAt } from '../model/calendar';
import type { Entry, Series } from '../model/model';
import { belongsTo } from '../model/standing';
import { progressOf } from './facts';

export interface Membership {
  series: Series;
  day: Day;
  entry?: Entry;
  /** The draft is open in the schedule's own tab. */
  bySchedule: boolean;
}

/** The series, running today, that a draft is part of. It awaits only the database. */
export async function membershipOf(draft: Draft & Owner, tabId: number): Promise<Membership | undefined> {
  const { platform, draftId, title } = draft;
  const running = (await db.series.where({ platform }).toArray()).filter((series) => isSameOwner(series, draft));
  if (running.length === 0) return undefined;
  const entry = draftId ? await db.seriesEntries.get([platform, draftId]) : undefined;
  const found: Membership[] = [];
  for (const series of running) {
    const { tab, skew } = await progressOf(series);
    const day = dayAt(series, Date.now() + skew);
    const bySchedule = tab?.id === tabId && tab.draftId === draftId;
    if (day && (bySchedule || belongsTo(series, title, entry))) found.push({ series, day, entry, bySchedule });
  }
  return found.find(({ bySchedule }) => bySchedule) ?? found.find(({ series }) => !series.wholeAccount) ?? found[0];
}

/** Runs inside the transaction that records a press, so a reserve is never pressed and yet unused. */
export async function notePress(attempt: Attempt, tabId: number): Promise<void> {
  const membership = await membershipOf(attempt, tabId);
  if (!membership) return;
  const { series, day, entry, bySchedule } = membership;
  const { date } = day;
  await db.seriesPresses.put({
    attemptId: attempt.id,
    seriesId: series.id,
    date,
    bySchedule,
    fingerprint: attempt.body,
  });
  if (entry?.role === 'reserve') await db.seriesEntries.put({ ...entry, usedOn: date });
}

/** Whether a series raises the alerts about this press. */
export async function isOfSeries({ id }: Pick<Attempt, 'id'>): Promise<boolean> {
  return (await db.seriesPresses.get(id)) !== undefined;
}
