import type { ComponentChildren, JSX } from 'preact';
import { t } from '../../../locales/translate';
import { platformName } from '../../../platforms/support/lookup';
import { Icon } from '../../Icon';
import { GrantButton, isFaulty, ListActions, ListState } from '../platforms/lists';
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

/** Only the list of the account last seen: another account's cannot be read until the user switches back. */
export function useUnreadableLists(): JSX.Element[] | undefined {
  return usePlatforms()?.flatMap(({ id, off, hasAccess, account = '', lists }) => {
    const list = lists.find((each) => each.account === account);
    if (off || !hasAccess || !list || !isFaulty(list)) return [];
    return (
      <AttentionItem
        key={`list ${id}`}
        heading={t('listUnknownHeading', platformName(id))}
        detail={<ListState list={list} />}
      >
        <ListActions id={id} account={account} />
      </AttentionItem>
    );
  });
}
