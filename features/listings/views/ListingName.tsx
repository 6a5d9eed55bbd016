import type { JSX } from 'preact';
import { t } from '../../../locales/translate';
import type { Difference } from '../model/model';

export function ListingName({
  id,
  avitoId,
  title,
  url,
}: Pick<Difference, 'id' | 'avitoId' | 'title' | 'url'>): JSX.Element {
  const name = title || id || t('listingsUntitled');
  return (
    <td class="wraps listing-name">
      {url ? (
        <a href={url} target="_blank" rel="noreferrer">
          {name}
        </a>
      ) : (
        <p>{name}</p>
      )}
      {id && <p class="muted small">{t('listingsFeedId', id)}</p>}
      {avitoId && <p class="muted small">{t('listingsAvitoId', avitoId)}</p>}
    </td>
  );
}
