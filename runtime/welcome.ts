import browser, { type Runtime } from 'webextension-polyfill';

/** Opens the welcome on the first install, and never on an update. */
export async function onInstalled({ reason }: Runtime.OnInstalledDetailsType): Promise<void> {
  // An unpacked or temporary extension is installed anew at every start of the browser.
  if (reason !== 'install' || (await browser.storage.local.get('welcomed')).welcomed) return;
  await browser.storage.local.set({ welcomed: true });
  await browser.tabs.create({ url: browser.runtime.getURL('/options.html#welcome') });
}
