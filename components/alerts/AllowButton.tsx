import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import { t } from '../../locales/translate';
import { patternOf } from '../../services/data/access';
import { requestServiceAccess } from '../../services/service-hosts';
import { useAccess } from '../dashboard/use-access';

/** Shown only while the browser withholds access to the address's host. */
export function AllowButton({ address }: { address: string }): JSX.Element | null {
  const origins = URL.canParse(address) ? [patternOf(address)] : [];
  const isAllowed = useAccess(() => browser.permissions.contains({ origins }), [address]);
  return isAllowed === false ? (
    <button type="button" class="primary" onClick={() => requestServiceAccess(origins)}>
      {t('alertsAllow')}
    </button>
  ) : null;
}
