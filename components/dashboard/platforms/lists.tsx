import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import type { ListStatus } from '../../../core/model';
import { patternsFor } from '../../../history/data/access';
import { keyFor, t } from '../../../locales/translate';
import { ask } from '../../../runtime/client';
import { AccountLink } from '../../AccountLink';
import { formatTime } from '../../format';
import { useNow } from '../../use-now';
import { useTask } from '../parts/task';
import { formatAge, formatNumber, plural } from '../words';
import type { PlatformStatus } from './use-platforms';

/** A platform that has no list to read, or only shows it to the user, is not at fault. */
export function isFaulty({ problem }: ListStatus): boolean {
  return problem !== undefined && !['passive', 'no-list', 'unlisted'].includes(problem);
}

export function isDismissed({ dismissed, problem, readAt }: ListStatus): boolean {
  return dismissed !== undefined && dismissed.problem === problem && dismissed.readAt === readAt;
}

/** A list's age, why it is unknown, and how far a refresh has come. Of an earlier account's, only the age still holds. */
export function ListState({ list, isCurrent = true }: { list: ListStatus; isCurrent?: boolean }): JSX.Element {
  const { readAt, problem, walk: sync } = list;
  const now = useNow(true);
  return (
    <>
      <p>{readAt ? t('listRead', formatAge(readAt, now)) : t('listNeverRead')}</p>
      {!isCurrent && <p>{t('listOfOtherAccount')}</p>}
      {isCurrent && problem && (
        <p class={isFaulty(list) ? 'warning' : ''}>{t('listProblem', t(keyFor('problem', problem)))}</p>
      )}
      {sync && (
        <p class="working">
          {sync.total ? (
            <progress aria-label={t('working')} value={sync.rows} max={sync.total} />
          ) : (
            <progress aria-label={t('working')} />
          )}
          {problem === 'rate-limit' && sync.resumeAt > now
            ? t('listResumes', formatTime(sync.resumeAt))
            : sync.total
              ? t('stepsDone', formatNumber(sync.rows), formatNumber(sync.total))
              : plural('listRowsRead', sync.rows)}
        </p>
      )}
    </>
  );
}

export function ListActions({ id, account = '', platform }: PlatformStatus): JSX.Element {
  const task = useTask();
  const postsUrl = platform?.postsUrl(account);
  const refresh = (): void => task.run(() => ask('refresh-list', { platform: id }));
  return (
    <>
      {task.isBusy || task.status}
      {postsUrl && (
        <AccountLink owner={{ platform: id, account }} url={postsUrl}>
          {t('openPosts')}
        </AccountLink>
      )}
      {platform?.readList && (
        <button type="button" aria-disabled={task.isBusy} onClick={refresh}>
          {t(task.isBusy ? 'refreshing' : 'refreshNow')}
        </button>
      )}
    </>
  );
}

export function GrantButton({ id }: { id: string }): JSX.Element {
  return (
    <button type="button" class="primary" onClick={() => browser.permissions.request({ origins: patternsFor(id) })}>
      {t('grantAccess')}
    </button>
  );
}
