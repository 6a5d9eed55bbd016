import browser, { type Tabs } from 'webextension-polyfill';
import type { Attempt } from '../../core/model';
import { containerOf, containerOfTab, inContainer } from '../../history/containers';

/** Opens a page where the attempt's account is signed in: in its private window, or in its Firefox container. */
export async function openFor(attempt: Attempt, url: string, fromTabId?: number): Promise<Tabs.Tab | undefined> {
  const from = fromTabId === undefined ? undefined : await browser.tabs.get(fromTabId).catch(() => undefined);
  const isAlike = ({ incognito }: { incognito: boolean }): boolean => incognito === Boolean(attempt.isPrivate);
  if (from && isAlike(from)) {
    const beside = { url, windowId: from.windowId, openerTabId: from.id };
    return inContainer(containerOfTab(from), (store) => browser.tabs.create({ ...beside, ...store }));
  }
  const windows = (await browser.windows.getAll({ windowTypes: ['normal'] })).filter(isAlike);
  const windowId = (windows.find(({ focused }) => focused) ?? windows[0])?.id;
  if (!attempt.isPrivate)
    return inContainer(await containerOf(attempt), (store) => browser.tabs.create({ url, windowId, ...store }));
  if (windowId === undefined) return undefined;
  await browser.windows.update(windowId, { focused: true });
  return browser.tabs.create({ url, windowId });
}
