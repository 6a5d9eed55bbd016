import browser, { type Runtime } from 'webextension-polyfill';

/** Opens the welcome on the first install, and never on an update. */
export async function onInstalled({ reason }: Runtime.OnInstalledDetailsType): Promise<void> {
  if (reason === 'install') await browser.tabs.create({ url: browser.runtime.getURL('/options.html#welcome') });
}
