import { patternOf } from '../../../history/data/access';
import { t } from '../../../locales/translate';
import { ask } from '../../../runtime/client';
import { requestServiceAccess } from '../../../runtime/service-hosts';
import type { ListingsRequest } from '../background/requests';

export const request = (asked: ListingsRequest): Promise<void> => ask('listings', asked);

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
