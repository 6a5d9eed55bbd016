import { isSameOwner } from '../../../core/identity';
import { db } from '../../../runtime/database';
import { daysOf } from '../model/calendar';
import { type Facts, newProgress, type Progress, type Series } from '../model/model';

/** Ends whatever work was under way for a series that is no more. */
export class SeriesDeleted extends Error {}

export async function seriesById(id: string): Promise<Series> {
  const series = await db.series.get(id);
  if (!series) throw new SeriesDeleted('The series was deleted.');
  return series;
}

export async function progressOf({ id }: Series): Promise<Progress> {
  return (await db.seriesProgress.get(id)) ?? newProgress(id, Date.now());
}

/** Index lookups over the series' own dates, so the size of the history does not matter. */
export function readFacts(series: Series): Promise<Facts> {
  const { id, platform } = series;
  const days = daysOf(series);
  const tables = [db.seriesProgress, db.seriesEntries, db.seriesPresses, db.quarantine, db.posts, db.attempts];
  return db.transaction('r', tables, async () => {
    const [progress, entries, dated, pressed, quarantined] = await Promise.all([
      progressOf(series),
      db.seriesEntries.where({ platform }).toArray(),
      db.posts
        .where('[platform+at]')
        .between([platform, days[0]?.opensAt], [platform, days.at(-1)?.endsAt])
        .toArray(),
      db.seriesPresses.where({ seriesId: id }).toArray(),
      db.quarantine.where({ seriesId: id }).toArray(),
    ]);
    const attempts = await db.attempts.bulkGet(pressed.map(({ attemptId }) => attemptId));
    const presses = pressed
      .flatMap((press, index) => (attempts[index] ? { ...press, attempt: attempts[index] } : []))
      .sort((a, b) => a.attempt.pressedAt - b.attempt.pressedAt);
    const posts = dated.filter((post) => isSameOwner(post, series));
    return { series, progress, entries, posts, presses, quarantined };
  });
}

/** Newest first. */
export async function factsOfAllSeries(): Promise<Facts[]> {
  const all = await db.series.toArray();
  return Promise.all(all.sort((a, b) => b.start.localeCompare(a.start)).map(readFacts));
}

export function changeProgress(seriesId: string, change: (progress: Progress) => void): Promise<void> {
  return db.transaction('rw', db.series, db.seriesProgress, async () => {
    const progress = await progressOf(await seriesById(seriesId));
    change(progress);
    await db.seriesProgress.put(progress);
  });
}
