import { formatISO } from 'date-fns/formatISO';
import { BOM, toCsv } from '../../../history/files/csv';
import { BATCH, type OnProgress } from '../../../runtime/batches';
import type { Difference } from '../model/model';
import { kindName, whyText } from './words';

const HEADER = [
  'id',
  'avito_id',
  'title',
  'kind',
  'where',
  'since',
  'why',
  'avito_status',
  'avito_reason',
  'what_to_do',
  'url',
];

function cellsOf(difference: Difference, advice: string): string[] {
  const { id, avitoId = '', title, kind, since, status = '', reason = '', url = '' } = difference;
  const words = [kindName(kind), formatISO(since), whyText(difference), status, reason, advice];
  return [id, avitoId, title, kind, ...words, url];
}

/** A worker has no messages to word it with, so the page writes it, a batch at a time. */
export async function differencesCsv(
  differences: Difference[],
  advise: (difference: Difference) => string,
  onProgress: OnProgress,
): Promise<Blob> {
  const parts = [BOM, toCsv([HEADER])];
  for (let from = 0; from < differences.length; from += BATCH) {
    onProgress(from, differences.length);
    await new Promise((resolve) => setTimeout(resolve));
    parts.push(toCsv(differences.slice(from, from + BATCH).map((each) => cellsOf(each, advise(each)))));
  }
  return new Blob(parts, { type: 'text/csv' });
}
