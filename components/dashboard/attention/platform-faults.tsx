import type { ComponentChildren, JSX } from 'preact';
import type { ListStatus } from '../../../core/model';
import { t } from '../../../locales/translate';
import { platformName } from '../../../platforms/support/lookup';
import { db } from '../../../runtime/database';
import { Icon } from '../../Icon';
import { useTask } from '../parts/task';
import { GrantButton, isDismissed, isFaulty, ListActions, ListState } from '../platforms/lists';
import { usePlatforms } from '../platforms/use-platforms';

export function AttentionItem(props: {
  heading: string;
  detail: JSX.Element;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <li class="attempt-entry">
      <div class="entry">
        <Icon tone="warn" />
        <div>
          <strong>{props.heading}</strong>
          <div class="muted small">{props.detail}</div>
        </div>
      </div>
      <div class="actions">{props.children}</div>
    </li>
  );
}

export function useMissingAccess(): JSX.Element[] | undefined {
  return usePlatforms()
    ?.filter(({ off, hasAccess }) => !off && !hasAccess)
    .map(({ id }) => (
      <AttentionItem
        key={`access ${id}`}
        heading={t('noAccessHeading', platformName(id))}
        detail={<p>{t('noAccess')}</p>}
      >
        <GrantButton id={id} />
      </AttentionItem>
    ));
}

function Dismiss({ list: { platform, account, problem, readAt } }: { list: ListStatus }): JSX.Element {
  const task = useTask();
  const dismiss = (): void =>
    task.write(() => db.lists.update([platform, account], { dismissed: { problem, readAt } }));
  return (
    <>
      <button type="button" class="quiet" onClick={dismiss}>
        {t('dismissList')}
      </button>
      {task.isBusy || task.status}
    </>
  );
}

/** Only the list of the account last seen: another account's cannot be read until the user switches back. */
export function useUnreadableLists(): JSX.Element[] | undefined {
  return usePlatforms()?.flatMap((platform) => {
    const { id, off, hasAccess, account = '', lists } = platform;
    const list = lists.find((each) => each.account === account);
    if (off || !hasAccess || !list || !isFaulty(list) || isDismissed(list)) return [];
    return (
      <AttentionItem
        key={`list ${id}`}
        heading={t('listUnknownHeading', platformName(id))}
        detail={<ListState list={list} />}
      >
        <ListActions {...platform} />
        <Dismiss list={list} />
      </AttentionItem>
    );
  });
}
