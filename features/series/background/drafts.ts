import type { SavedDraft } from '../../../platforms/drafts/source';
import { db } from '../../../runtime/database';
import type { Series } from '../model/model';
import { changeProgress } from './facts';
import { readDrafts } from './reading';
import { withReadingTab } from './reading-tab';

/** Reads the draft list, and notes which of the series' drafts are no longer in it. Those leave the quarantine. */
export async function refreshDrafts(series: Series): Promise<SavedDraft[]> {
  const own = { seriesId: series.id };
  // Taken first: a draft that is made during the read is not missing.
  const [entries, quarantined] = await Promise.all([
    db.seriesEntries.where(own).toArray(),
    db.quarantine.where(own).primaryKeys(),
  ]);
  const drafts = await withReadingTab(series, () => readDrafts(series));
  const saved = new Set(drafts.map(({ id }) => id));
  await db.quarantine.bulkDelete(quarantined.filter(([, id]) => !saved.has(id)));
  await changeProgress(series.id, (progress) => {
    progress.missing = entries.flatMap(({ id, role }) => (role === 'counted' || saved.has(id) ? [] : id));
  });
  return drafts;
}
