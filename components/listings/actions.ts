import { t } from '../../locales/translate';
import { ask } from '../../services/client';
import { patternOf } from '../../services/data/access';
import type { ListingsRequest } from '../../services/listings/requests';
import { requestServiceAccess } from '../../services/service-hosts';

export const request = (asked: ListingsRequest): Promise<void> =>
  ask({ type: 'feature', feature: 'listings', request: asked });

/** Must be called straight from the click. The browser asks only for what it has not granted. */
export async function requireAccess(addresses: string[]): Promise<void> {
  if (addresses.length === 0) return;
  if (!(await requestServiceAccess(addresses.map(patternOf)))) throw new Error(t('listingsNoAccess'));
}

export function webAddress(typed: string): string {
  const url = URL.canParse(typed.trim()) ? new URL(typed.trim()) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error(t('listingsBadAddress'));
  return url.href;
}
