import { formatNumber } from '../../../components/dashboard/words';
import type { Tone } from '../../../components/Icon';
import { keyFor, t } from '../../../locales/translate';
import { type Difference, isStuck, type Kind, LISTED_STATUSES } from '../model/model';
import { type Problem, SHARED_REASONS } from '../model/problem';
import type { Recovery } from '../model/recovery';

const isIn = <Word extends string>(list: readonly Word[], word: string): word is Word => list.includes(word as Word);

export function problemText({ reason, values }: Problem): string {
  const key = isIn(SHARED_REASONS, reason) ? keyFor('refusal', reason) : keyFor('listingsProblem', reason);
  return t(key, ...values.map((value) => (typeof value === 'number' ? formatNumber(value) : value)));
}

export const kindName = (kind: Kind): string => t(keyFor('listingsKind', kind));

export const kindTone = (kind: Kind): Tone =>
  isStuck({ kind }) ? 'bad' : kind === 'waiting' || kind === 'ended' ? 'plain' : 'warn';

/** A status that Avito adds later is shown as Avito spells it. */
export const statusName = (status: string): string =>
  isIn(LISTED_STATUSES, status) ? t(keyFor('listingsStatus', status)) : status;

export function whyText({ kind, detail = '', remedy }: Difference): string {
  const hasLeft = remedy === 'put-back' && (kind === 'blocked' || kind === 'rejected');
  return t(hasLeft ? 'listingsWhyStoppedAndLeft' : keyFor('listingsWhy', kind), detail);
}

export function adviceText({ kind, remedy }: Difference): string {
  return t(remedy === 'put-back' ? 'listingsDoPutBack' : keyFor('listingsDo', kind));
}

export const RECOVERY_TONES: Record<Recovery['state'], Tone> = {
  'awaiting-feed': 'warn',
  ready: 'warn',
  fixed: 'busy',
  uploading: 'busy',
  verifying: 'busy',
  restored: 'ok',
  'with-person': 'bad',
  withdrawn: 'plain',
};

/** What a person who takes a listing over needs to know, a sentence each. */
export function handOverLines({ cause, original, reason }: Recovery): string[] {
  return [
    cause && t(keyFor('listingsCause', cause)),
    t('listingsOriginal', original.status ? statusName(original.status) : kindName(original.kind)),
    reason && t('listingsReportSays', reason),
    original.reason && original.reason !== reason && t('listingsEarlierReportSaid', original.reason),
  ].filter((line): line is string => Boolean(line));
}
