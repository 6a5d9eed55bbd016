import { formatISO } from 'date-fns/formatISO';
import type { Table } from 'dexie';
import { counter, eachBatch, type OnProgress } from '../../runtime/batches';
import { db } from '../../runtime/database';
import { BOM, toCsv } from '../files/csv';
import { newestFirst } from '../files/entries';
import { FileError } from '../files/file-error';
import { MAX_BACKUP_MB } from '../files/limits';
import { requireSize } from '../files/text';
import { BACKED_UP, BACKUP_HEAD, flawOf, heldUnrestorable, leftOut, without } from './backup-tables';

/** A line for each row, newest first. Rows of the same moment keep the order in which they were written. */
async function linesOf<Row extends { at: number }>(
  table: Table<Row>,
  toLine: (row: Row) => string,
  onProgress: OnProgress,
): Promise<string[]> {
  const advance = counter(await table.count(), onProgress);
  const lines: { at: number; line: string }[] = [];
  await eachBatch(table, (rows) => {
    lines.push(...rows.map((row) => ({ at: row.at, line: toLine(row) })));
    advance(rows.length);
  });
  return lines
    .reverse()
    .sort(newestFirst)
    .map(({ line }) => line);
}

export async function exportHistory(_: undefined, onProgress: OnProgress): Promise<Blob> {
  const header = toCsv([['title', 'platform', 'account_id', 'state', 'date', 'url', 'source', 'reason']]);
  const lines = await linesOf(
    db.posts,
    ({ title, platform, account, state, at, url, source, reason = '' }) =>
      toCsv([[title, platform, account, state, formatISO(at), url, source, reason]]),
    onProgress,
  );
  return new Blob([BOM, header, lines.join('')], { type: 'text/csv' });
}

export async function exportAudit(_: undefined, onProgress: OnProgress): Promise<Blob> {
  const lines = await linesOf(
    db.audit,
    ({ at, action, platform, title, url, code, note }) =>
      `${JSON.stringify({ time: new Date(at), action, platform, title, url, code, note })}\n`,
    onProgress,
  );
  return new Blob([lines.reverse().join('')], { type: 'application/jsonl' });
}

/** A backup that could not be restored would be false comfort. */
function backupLine(table: string, row: object): string {
  const flaw = flawOf(table, row);
  if (flaw) throw new FileError('damaged-row', `${table}, ${flaw}`);
  return JSON.stringify(row);
}

/** One transaction, so that the backup is one moment of the database. */
export async function exportBackup(_: undefined, onProgress: OnProgress): Promise<Blob> {
  const names = Object.keys(BACKED_UP);
  const head = { ...BACKUP_HEAD, createdAt: new Date(), leftOut: await heldUnrestorable() };
  const parts = [`${JSON.stringify(head).slice(0, -1)},"tables":{`];
  await db.transaction('r', names, async () => {
    const counts = await Promise.all(names.map((name) => db.table(name).count()));
    const advance = counter(
      counts.reduce((sum, count) => sum + count),
      onProgress,
    );
    for (const [name, table] of Object.entries(BACKED_UP)) {
      parts.push(`${name === names[0] ? '' : ','}\n"${name}":[`);
      let written = 0;
      await eachBatch(db.table(name), (rows) => {
        parts.push(
          rows
            .filter((row) => !table.skips?.(row))
            .map((row) => `${written++ ? ',' : ''}\n${backupLine(name, without(row, leftOut(row, table)))}`)
            .join(''),
        );
        advance(rows.length);
      });
      parts.push(']');
    }
  });
  const backup = new Blob([...parts, '}}\n'], { type: 'application/json' });
  requireSize(backup, MAX_BACKUP_MB);
  return backup;
}
