/* A webhook, a feed or an API needs its host granted too, but is no site to run the guard on. */
import browser from 'webextension-polyfill';

export async function serviceOrigins(): Promise<string[]> {
  const { serviceOrigins: kept } = await browser.storage.local.get('serviceOrigins');
  return (kept as string[] | undefined) ?? [];
}

/** Must be called straight from the click. An origin that was a site already stays one. */
export async function requestServiceAccess(origins: string[]): Promise<boolean> {
  const noteNew = async (): Promise<void> => {
    const [{ origins: before = [] }, kept] = await Promise.all([browser.permissions.getAll(), serviceOrigins()]);
    await browser.storage.local.set({
      serviceOrigins: [...kept, ...origins.filter((origin) => !before.includes(origin))],
    });
  };
  const [, isGranted] = await Promise.all([noteNew(), browser.permissions.request({ origins })]);
  if (!isGranted) await forgetServiceOrigins(origins);
  return isGranted;
}

export async function forgetServiceOrigins(origins: string[]): Promise<void> {
  const kept = await serviceOrigins();
  await browser.storage.local.set({ serviceOrigins: kept.filter((origin) => !origins.includes(origin)) });
}
