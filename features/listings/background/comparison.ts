import { db } from '../../../runtime/database';
import { isLive, itemsById, mayRestore, type Sets } from '../model/join';
import { type Account, isStuck, type Report, type SourceName } from '../model/model';
import { outcomeOf } from '../model/outcome';
import { type Problem, toProblem } from '../model/problem';
import { reconcile } from '../model/reconcile';
import { afterComparison, type Recovery } from '../model/recovery';
import { withRestored } from '../model/report-changes';
import { feedsLeftOut } from './setup';
import { amend, load, loadSetup, replaceRun, save } from './store';
import { stopAsking } from './webhook';

// Each of these belongs inside `atomically`.

export async function saveReport(report: Report): Promise<void> {
  const { total: count, oldestSince } = outcomeOf({ differences: report.differences }, [], report.at);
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
  const outOfFeed = new Set(differences.filter(({ kind }) => kind === 'live-not-in-feed').map(({ id }) => id));
  return recoveries.flatMap((recovery) => {
    const item = items.get(recovery.id);
    const isWithdrawn = item?.record?.withdrawn || (!item?.ad && !mayRestore(item, sets));
    const isBack = item && isLive(item) && !outOfFeed.has(recovery.id);
    const found = isWithdrawn ? 'withdrawn' : isBack ? 'live' : stuck.has(recovery.id) && 'stuck';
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
  const isFeedPartial = feedsLeftOut(await loadSetup(), (await load('status'))?.profileUrls).length > 0;
  let report: Report;
  try {
    report = reconcile({ ...sets, leftAt, isFeedPartial, previous, now });
  } catch (error) {
    await concludeUnknown('records', toProblem(error));
    return undefined;
  }
  const readAt = sets.account?.at ?? Infinity;
  // The list may have passed a listing minutes before a recovery saw it live.
  const newer = recoveries.filter(({ state, changedAt }) => state === 'restored' && changedAt > readAt);
  report = withRestored(report, new Set(newer.map(({ id }) => id)), now);
  const changed = sets.account ? revised(recoveries, sets, report, readAt) : [];
  await db.recoveries.bulkPut(changed);
  const ended = new Set(changed.map(({ id }) => id));
  if (ended.size > 0) await stopAsking((id) => ended.has(id));
  await saveReport(report);
  await amend('status', { last: { at: now, hasReport: true } });
  await replaceRun();
  return { report, changed };
}
