import type { ComponentChildren, JSX } from 'preact';
import browser from 'webextension-polyfill';
import type { Owner } from '../core/identity';
import { containerOf, inContainer } from '../history/containers';

interface Props {
  owner: Owner;
  url: string;
  class?: string;
  children: ComponentChildren;
}

/** A link to a page that needs the account's sign-in. It opens in the account's Firefox container, if it has one. */
export function AccountLink({ owner, url, class: kind = 'button', children }: Props): JSX.Element {
  const open = async (event: MouseEvent): Promise<void> => {
    if (event.button > 1) return;
    event.preventDefault();
    const active = !(event.button === 1 || event.ctrlKey || event.metaKey);
    await inContainer(await containerOf(owner), (store) => browser.tabs.create({ url, active, ...store }));
  };
  return (
    <a class={kind} href={url} target="_blank" rel="noreferrer" onClick={open} onAuxClick={open}>
      {children}
    </a>
  );
}
