/* What the dashboard changes. */

import { db } from '../../../runtime/database';
import { noteEdit } from '../model/edited';
import type { Entry, Quarantine, Series } from '../model/model';
import { signatureOf } from '../model/rules';
import { changeProgress, seriesById } from './facts';

/** Makes a change that may have removed what held today back, and has the schedule look again. */
export function edit(seriesId: string, change?: () => Promise<unknown>): Promise<void> {
  return db.transaction('rw', db.series, db.seriesEntries, db.seriesProgress, db.quarantine, async () => {
    await change?.();
    const series = await seriesById(seriesId);
    await changeProgress(seriesId, (progress) => noteEdit(series, progress, Date.now()));
  });
}

export function saveSeries(series: Series): Promise<void> {
  return edit(series.id, async () => {
    // The switch is not part of the form, and may have moved while the form was open.
    await db.series.put({ ...series, scheduled: (await db.series.get(series.id))?.scheduled });
    await changeProgress(series.id, (progress) => {
      progress.look = undefined;
      progress.since = Math.max(progress.since, Date.now() + progress.skew);
    });
  });
}

export function setScheduled({ id }: Series, scheduled: boolean): Promise<void> {
  return edit(id, () => db.series.update(id, { scheduled }));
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
  return edit(series.id, async () => {
    const own = db.seriesEntries.where({ seriesId: series.id });
    const order = Math.max(0, ...(await own.toArray()).map((each) => each.order)) + 1;
    if (entry.day) await own.and(({ day }) => day === entry.day).delete();
    await db.seriesEntries.put({ ...entry, platform: series.platform, seriesId: series.id, order });
  });
}

export function removeEntry({ platform, id, seriesId }: Entry): Promise<void> {
  return edit(seriesId, () => db.seriesEntries.delete([platform, id]));
}

/** Undoes a removal. A draft that has taken its day since gives way. */
export function restoreEntry(entry: Entry): Promise<void> {
  const { seriesId } = entry;
  return edit(seriesId, async () => {
    if (entry.day)
      await db.seriesEntries
        .where({ seriesId })
        .and(({ day }) => day === entry.day)
        .delete();
    await db.seriesEntries.put(entry);
  });
}

export function swapOrder(a: Entry, b: Entry): Promise<void> {
  return edit(a.seriesId, async () => {
    await db.seriesEntries.update([a.platform, a.id], { order: b.order });
    await db.seriesEntries.update([b.platform, b.id], { order: a.order });
  });
}

/** Releases the hits that the author was shown. */
export function release({ platform, id, seriesId, failures }: Quarantine): Promise<void> {
  return edit(seriesId, () => db.quarantine.update([platform, id], { released: signatureOf(failures) }));
}
