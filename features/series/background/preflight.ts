import type { Draft } from '../../../core/model';
import type { PreflightFailure } from '../../../core/preflight';
import { wentThrough } from '../../../core/states';
import { type Candidate, maskText } from '../../../publish/background/hooks';
import { isPrivateTab } from '../../../publish/background/tabs';
import { db } from '../../../runtime/database';
import { daysOf } from '../model/calendar';
import { isHeld, ruleFailures, signatureOf } from '../model/rules';
import { type Membership, membershipOf } from './membership';

/** The earlier day of the series whose post has this body. */
async function repeatedDay({ series, day }: Membership, { body }: Draft): Promise<number | undefined> {
  if (!body) return undefined;
  const alike = await db.seriesPresses.where('[seriesId+fingerprint]').equals([series.id, body]).toArray();
  for (const { attemptId, date } of alike.filter((press) => press.date < day.date)) {
    const state = (await db.attempts.get(attemptId))?.state;
    if (wentThrough(state)) return daysOf(series).find((earlier) => earlier.date === date)?.number;
  }
  return undefined;
}

/** Keeps the quarantine in step with the scan, and says whether the draft is held. */
async function quarantine({ series }: Membership, draft: Draft, failures: PreflightFailure[]): Promise<boolean> {
  if (!draft.draftId) return true;
  const key = { platform: series.platform, id: draft.draftId };
  const known = await db.quarantine.get([key.platform, key.id]);
  if (signatureOf(known?.failures ?? []) !== signatureOf(failures)) {
    await db.quarantine.put({ ...known, ...key, seriesId: series.id, title: await maskText(draft.title), failures });
  }
  return isHeld({ ...known, failures });
}

/** Adds the series' own rules to what the other checks found, which is what holds a draft in quarantine. */
export async function reviewDraft(
  { draft, measures, tabId }: Candidate,
  found: PreflightFailure[],
): Promise<PreflightFailure[]> {
  const membership = await membershipOf(draft, Date.now(), tabId);
  if (!membership) return found;
  const { series, day, entry, bySchedule } = membership;
  const isHeldBack = (await isPrivateTab(tabId)) || (await quarantine(membership, draft, found));
  const failures = ruleFailures(series, day, {
    title: draft.title,
    measures,
    isReserve: entry?.role === 'reserve',
    isQueued: entry?.role === 'queued' && entry.day === day.number,
    bySchedule,
    repeatsDay: await repeatedDay(membership, draft),
  });
  // A release is for the schedule. A person who presses decides there and then.
  return bySchedule && !isHeldBack ? failures : [...failures, ...found];
}
