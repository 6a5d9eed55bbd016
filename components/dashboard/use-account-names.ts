import type { Owner } from '../../core/identity';
import { t } from '../../locales/translate';
import { db } from '../../runtime/database';
import { useLive } from '../use-live';

const SHOWN_DIGITS = 4;

/** An account goes by the platform's name for it or, without one, by the end of its id, as a bank card does. */
export function useAccountNames(): (owner: Owner) => string {
  const records = useLive(() => db.platforms.toArray());
  return ({ platform, account }) =>
    records?.find(({ id }) => id === platform)?.accountNames?.[account] ??
    t('accountNamed', account.length > 2 * SHOWN_DIGITS ? `…${account.slice(-SHOWN_DIGITS)}` : account);
}
