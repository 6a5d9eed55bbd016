import { useEffect, useState } from 'preact/hooks';
import { readCatalog } from '../../history/data/catalog';
import type { Entry } from '../../history/files/entries';
import { db } from '../../runtime/database';
import { useLive } from '../use-live';

/** Every post in brief, newest first, kept current. Undefined while it loads. */
export function useCatalog(isWanted = true): Entry[] | undefined {
  const [state, setState] = useState<{ entries?: Entry[]; error?: unknown }>({});
  // A new object after each write. Dexie would not wake a query for keys alone, since the journal numbers its own rows.
  const lastChange = useLive(async () => (await db.journal.toCollection().last()) ?? {});
  useEffect(() => {
    if (lastChange === undefined || !isWanted) return;
    readCatalog().then(
      (entries) => setState({ entries }),
      (error: unknown) => setState({ error }),
    );
  }, [lastChange, isWanted]);
  if (state.error) throw state.error;
  return state.entries;
}
