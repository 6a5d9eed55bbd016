import { db } from '../../../runtime/database';
import { isLive, itemsById, mayRestore, type Sets } from '../model/join';
import { type Account, isStuck, type Report, type SourceName } from '../model/model';
import { type Problem, toProblem } from '../model/problem';
import { reconcile, withRestored } from '../model/reconcile';
import { afterComparison, outcomeOf, type Recovery } from '../model/recovery';
import { amend, load, replaceRun, save } from './store';

// Each of these belongs inside `atomically`.

export async function saveReport(report: Report): Promise<void> {
  const { total: count, oldestSince } = outcomeOf(report.differences, [], report.at);
  await Promise.all([save('report', report), save('stuck', { count, oldestSince })]);
}

/** The last report stays, since a failed read never erases what was known. */
export async function concludeUnknown(name?: SourceName, problem?: Problem): Promise<void> {
  const at = Date.now();
  await amend('status', { last: { at, hasReport: false }, ...(name && { [name]: { at, problem } }) });
  await replaceRun();
}

/** The recoveries that a whole read of the account moves on. */
function revised(recoveries: Recovery[], sets: Sets, { differences }: Report, readAt: number): Recovery[] {
  if (recoveries.length === 0) return [];
  const items = itemsById(sets);
  const stuck = new Set(differences.filter(isStuck).map(({ id }) => id));
  return recoveries.flatMap((recovery) => {
    const item = items.get(recovery.id);
    const isWithdrawn = item?.record?.withdrawn || (!item?.ad && !mayRestore(item, sets));
    const found = isWithdrawn ? 'withdrawn' : item && isLive(item) ? 'live' : stuck.has(recovery.id) && 'stuck';
    const next = found ? afterComparison(recovery, found, readAt, Date.now()) : recovery;
    return next === recovery ? [] : next;
  });
}

/** Compares sets that were read whole, and stores the report. Undefined where they turn out not to belong together. */
export async function conclude(
  sets: Sets & { account?: Account },
): Promise<{ report: Report; changed: Recovery[] } | undefined> {
  const now = Date.now();
  const leftAt = new Map<string, number>();
  await db.keptEntries.each((entry) => void leftAt.set(entry.id, entry.leftAt));
  const [previous, recoveries] = await Promise.all([load('report'), db.recoveries.toArray()]);
  let report: Report;
  try {
    report = reconcile({ ...sets, leftAt, previous, now });
  } catch (error) {
    await concludeUnknown('records', toProblem(error));
    return undefined;
  }
  const readAt = sets.account?.at ?? Infinity;
  // The list may have passed a listing minutes before a recovery saw it live.
  const newer = recoveries.filter(({ state, changedAt }) => state === 'restored' && changedAt > readAt);
  report = withRestored(report, new Set(newer.map(({ id }) => id)));
  const changed = sets.account ? revised(recoveries, sets, report, readAt) : [];
  await db.recoveries.bulkPut(changed);
  await saveReport(report);
  await amend('status', { last: { at: now, hasReport: true } });
  await replaceRun();
  return { report, changed };
}
