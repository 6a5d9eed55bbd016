/* The guard asks the same few things at every event, and each read of IndexedDB is a trip to another process. */
import { Dexie } from 'dexie';
import { db, type Tables } from './database';

/** Well above the editors that a user has open. */
const MAX_RESULTS = 100;

const caches: { tables: string[]; results: Map<string, unknown> }[] = [];

/** For a write that Dexie has not told of yet, as another context's may be. */
export function forgetCachedReads(): void {
  for (const { results } of caches) results.clear();
}

// It fires at the commit, before whoever waits for the write goes on.
Dexie.on('storagemutated', (parts) => {
  const isWritten = (table: string): boolean => 'all' in parts || `idb://${db.name}/${table}/` in parts;
  for (const { tables, results } of caches) if (tables.some(isWritten)) results.clear();
});

/**
 * Makes a read that goes to the database again only after a write to one of its tables. Callers share its result, and
 * must not change that. It cannot join a transaction, nor be watched by a live query.
 */
export function cachedRead<Args extends unknown[], Result>(
  tables: (keyof Tables)[],
  read: (...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  const results = new Map<string, Promise<Result>>();
  caches.push({ tables, results });
  return (...args) => {
    const key = JSON.stringify(args);
    const known = results.get(key);
    if (known) return known;
    if (results.size >= MAX_RESULTS) results.clear();
    const reading = (async () => read(...args))();
    results.set(key, reading);
    reading.catch(() => results.delete(key));
    return reading;
  };
}
