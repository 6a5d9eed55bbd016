import type { IndexableType, Table } from 'dexie';

export const BATCH = 2_000;

export type OnProgress = (done: number, total: number) => void;

/** Reads a table in key order. Each batch starts at a key and not at an offset, so the whole is linear. */
export async function eachBatch<Row>(
  table: Table<Row>,
  take: (rows: Row[], keys: IndexableType[]) => void,
): Promise<void> {
  let last: IndexableType | undefined;
  do {
    const batch = (last === undefined ? table.toCollection() : table.where(':id').above(last)).limit(BATCH);
    const [rows, keys] = await table.db.transaction('r', table, () =>
      Promise.all([batch.toArray(), batch.primaryKeys()]),
    );
    take(rows, keys);
    last = keys[BATCH - 1];
  } while (last !== undefined);
}

export async function putInBatches<Row>(table: Table<Row>, rows: Row[], advance: (by: number) => void): Promise<void> {
  for (let from = 0; from < rows.length; from += BATCH) {
    const batch = rows.slice(from, from + BATCH);
    await table.bulkPut(batch);
    advance(batch.length);
  }
}

/** Adds up steps, and reports about once a batch. */
export function counter(total: number, onProgress: OnProgress): (by: number) => void {
  let done = 0;
  let reported = 0;
  return (by) => {
    done += by;
    if (done - reported < BATCH && done < total) return;
    reported = done;
    onProgress(done, total);
  };
}
