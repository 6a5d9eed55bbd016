/* What the dashboard changes. */

import { db } from '../../../runtime/database';
import type { Entry, Quarantine, Series } from '../model/model';
import { signatureOf } from '../model/rules';
import { changeProgress } from './facts';

export function saveSeries(series: Series): Promise<void> {
  return db.transaction('rw', db.series, db.seriesProgress, async () => {
    // The switch is not part of the form, and may have moved while the form was open.
    await db.series.put({ ...series, scheduled: (await db.series.get(series.id))?.scheduled });
    await changeProgress(series.id, (progress) => {
      progress.look = undefined;
      progress.since = Math.max(progress.since, Date.now() + progress.skew);
    });
  });
}

export async function setScheduled({ id }: Series, scheduled: boolean): Promise<void> {
  await db.series.update(id, { scheduled });
}

export function deleteSeries({ id }: Series): Promise<void> {
  const parts = [db.seriesEntries, db.seriesPresses, db.seriesProgress, db.quarantine];
  return db.transaction('rw', [db.series, ...parts], async () => {
    await db.series.delete(id);
    for (const table of parts) await table.where('seriesId').equals(id).delete();
  });
}

/** A day has one queued draft, so an earlier one gives way. A reserve goes last. */
export function addEntry(series: Series, entry: Pick<Entry, 'id' | 'role' | 'title' | 'day'>): Promise<void> {
  return db.transaction('rw', db.seriesEntries, async () => {
    const own = db.seriesEntries.where({ seriesId: series.id });
    const order = Math.max(0, ...(await own.toArray()).map((each) => each.order)) + 1;
    if (entry.day) await own.and(({ day }) => day === entry.day).delete();
    await db.seriesEntries.put({ ...entry, platform: series.platform, seriesId: series.id, order });
  });
}

export function removeEntry({ platform, id }: Entry): Promise<void> {
  return db.seriesEntries.delete([platform, id]);
}

export function swapOrder(a: Entry, b: Entry): Promise<void> {
  return db.transaction('rw', db.seriesEntries, async () => {
    await db.seriesEntries.update([a.platform, a.id], { order: b.order });
    await db.seriesEntries.update([b.platform, b.id], { order: a.order });
  });
}

/** Releases the hits that the author was shown. */
export async function release({ platform, id, failures }: Quarantine): Promise<void> {
  await db.quarantine.update([platform, id], { released: signatureOf(failures) });
}
