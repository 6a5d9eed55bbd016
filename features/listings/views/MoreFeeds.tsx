import type { JSX } from 'preact';
import { useTask } from '../../../components/dashboard/parts/task';
import { t } from '../../../locales/translate';
import { shortAddress } from '../background/setup';
import { saveUrls } from './actions';

/** Offers the Autoload profile's feeds, where some of them are not compared. */
export function MoreFeeds({ urls }: { urls: string[] }): JSX.Element {
  const task = useTask();
  return (
    <div class="stack">
      <p class="note">{t('listingsSeveralFeeds', urls.map(shortAddress).join(', '))}</p>
      <div class="actions">
        <button type="button" onClick={() => task.write(() => saveUrls('feed', urls))}>
          {t('listingsUseAllFeeds')}
        </button>
      </div>
      {task.status}
    </div>
  );
}
