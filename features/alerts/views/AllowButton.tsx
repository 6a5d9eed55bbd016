import type { JSX } from 'preact';
import { useAccess } from '../../../components/dashboard/use-access';
import type { Message } from '../../../core/alert';
import { needsHttps } from '../../../core/webhook-address';
import { patternOf } from '../../../history/data/access';
import { t } from '../../../locales/translate';
import { hasServiceAccess, requestServiceAccess } from '../../../runtime/service-hosts';
import { dataIn } from '../model/model';

/** Shown only while the browser withholds access to the address's host, or consent to what is sent there. */
export function AllowButton({ address = '', kind }: { address?: string; kind: Message['kind'] }): JSX.Element | null {
  const origins = URL.canParse(address) && !needsHttps(address) ? [patternOf(address)] : [];
  const isAllowed = useAccess(async () => origins.length === 0 || hasServiceAccess(origins, dataIn(kind)), [address]);
  return isAllowed === false ? (
    <button type="button" class="primary" onClick={() => requestServiceAccess(origins, dataIn(kind))}>
      {t('alertsAllow')}
    </button>
  ) : null;
}
