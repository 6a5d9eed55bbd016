import { formatNumber } from '../../../components/dashboard/words';
import type { Tone } from '../../../components/Icon';
import { keyFor, t } from '../../../locales/translate';
import { type Difference, isStuck, type Kind, LISTED_STATUSES } from '../model/model';
import { type Problem, SHARED_REASONS } from '../model/problem';
import { isHandled, type Recovery } from '../model/recovery';

const isIn = <Word extends string>(list: readonly Word[], word: string): word is Word => list.includes(word as Word);

export function problemText({ reason, values, feedName }: Problem): string {
  const key = isIn(SHARED_REASONS, reason) ? keyFor('refusal', reason) : keyFor('listingsProblem', reason);
  const text = t(key, ...values.map((value) => (typeof value === 'number' ? formatNumber(value) : value)));
  return feedName ? `${feedName}: ${text}` : text;
}

/** A worker's result, or its problem as an error in words. */
export function unwrap<Result extends object>(result: Result | { problem: Problem }): Result {
  if ('problem' in result) throw new Error(problemText(result.problem));
  return result;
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

/** A state that the last look could not confirm is not named as a fact. */
export function stateName({ state, isUnknown }: Recovery): string {
  return t(isUnknown && state !== 'uploading' ? 'listingsStateUnknown' : keyFor('listingsState', state));
}

export function stateLines(recovery: Recovery): string[] {
  const { state, isUnknown } = recovery;
  if (state === 'with-person') return handOverLines(recovery);
  if (isUnknown) return [t(state === 'awaiting-feed' ? 'listingsFeedUnknown' : 'listingsAccountUnknown')];
  return [t(keyFor('listingsStateHint', state))];
}

export function adviceText(difference: Difference, recovery: Recovery | undefined, isCurrent: boolean): string {
  const { kind, remedy } = difference;
  if (isHandled(difference, recovery)) return stateName(recovery);
  if (remedy && !isCurrent) return t('listingsDoCompare');
  return t(remedy === 'put-back' && isStuck(difference) ? 'listingsDoPutBack' : keyFor('listingsDo', kind));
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
  cancelled: 'plain',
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
