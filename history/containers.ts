/* Firefox's containers. Each has cookies of its own, so an account is signed in only in the one where it is used. */
import type { Table } from 'dexie';
import browser, { type Tabs } from 'webextension-polyfill';
import type { Owner } from '../core/identity';
import { db } from '../runtime/database';

declare module '../runtime/database' {
  interface Tables {
    /** Only accounts that are used outside the default container. The ids mean nothing in another profile. */
    containers: Table<Owner & { cookieStoreId: string }, [platform: string, account: string]>;
  }
}

/** Nothing for the default container, a private window, and any tab in Chrome. */
export function containerOfTab({ cookieStoreId }: Tabs.Tab): string | undefined {
  return cookieStoreId?.startsWith('firefox-container-') ? cookieStoreId : undefined;
}

/** The container in which the account's editor was last opened. */
export async function containerOf({ platform, account }: Owner): Promise<string | undefined> {
  return (await db.containers.get([platform, account]))?.cookieStoreId;
}

export async function noteContainer({ platform, account }: Owner, tab: Tabs.Tab): Promise<void> {
  const cookieStoreId = containerOfTab(tab);
  if (cookieStoreId === (await containerOf({ platform, account }))) return;
  await (cookieStoreId
    ? db.containers.put({ platform, account, cookieStoreId })
    : db.containers.delete([platform, account]));
}

export async function tabsIn(cookieStoreId: string): Promise<number[]> {
  return (await browser.tabs.query({ cookieStoreId })).flatMap(({ id }) => id ?? []);
}

/** Opens a tab or a window in a container. Where the user has deleted that, the default one is used. */
export function inContainer<Opened>(
  cookieStoreId: string | undefined,
  open: (store: { cookieStoreId?: string }) => Promise<Opened>,
): Promise<Opened> {
  return cookieStoreId ? open({ cookieStoreId }).catch(() => open({})) : open({});
}
