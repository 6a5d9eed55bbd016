import { db } from '../../../runtime/database';
import { cachedRead } from '../../../runtime/read-cache';

const seriesCount = cachedRead(['series'], () => db.series.count());

/** Loads a module only for a user who has a series. */
export async function ifAnySeries<Module>(load: () => Promise<Module>): Promise<Module | undefined> {
  return (await seriesCount()) > 0 ? load() : undefined;
}
