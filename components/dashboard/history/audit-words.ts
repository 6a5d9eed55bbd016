import type { AuditRow } from '../../../core/model';
import { keyFor, type MessageKey, t } from '../../../locales/translate';
import { STATE_TONES, type Tone } from '../../Icon';

const TONES: Partial<Record<AuditRow['action'], Tone>> = {
  ...STATE_TONES,
  'click-missed': 'warn',
  'repeat-stopped': 'warn',
  'duplicate-stopped': 'warn',
  'preflight-stopped': 'warn',
  'page-error': 'bad',
  vouched: 'ok',
};

/** These carry the platform's own words, which must not be taken for one of our tokens. */
const QUOTING: AuditRow['action'][] = ['page-error', 'failed'];

const lookUp = (prefix: string, token: string): string =>
  /^[a-z-]+$/.test(token) ? t(keyFor(prefix, token) as MessageKey) : '';

function evidence({ action, note }: AuditRow): string {
  const [, status] = /^HTTP (\d+)$/.exec(note) ?? [];
  if (status) return t('stepStatus', status);
  if (QUOTING.includes(action)) return note && t('pageSaid', note);
  if (action.startsWith('preflight'))
    return note
      .split(',')
      .map((rule) => lookUp('note', rule))
      .join(' ');
  const problem = lookUp('problem', note);
  if (problem) return t('noteProblem', problem);
  return (action === 'retry-refused' ? lookUp('retry', note) : lookUp('note', note)) || note;
}

/** An audit row in the user's words. */
export function describe(row: AuditRow): { tone: Tone; heading: string; detail: string } {
  const heading = lookUp('audit', row.action) || lookUp('state', row.action) || row.action;
  return { tone: TONES[row.action] ?? 'plain', heading, detail: evidence(row) };
}
