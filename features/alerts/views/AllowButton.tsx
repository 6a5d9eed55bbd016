import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import { useAccess } from '../../../components/dashboard/use-access';
import { patternOf } from '../../../history/data/access';
import { t } from '../../../locales/translate';
import { requestServiceAccess } from '../../../runtime/service-hosts';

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
