/* A webhook, a feed or an API needs its host granted too, but is no site to run the guard on. */
import browser from 'webextension-polyfill';

/** What a service is sent, in Firefox's words. The manifest declares each as optional. */
export type DataType = 'websiteContent' | 'authenticationInfo';

/** Firefox asks for consent to a type of data along with the host. Chrome knows no such thing, and rejects the field. */
const grantOf = (origins: string[], data: DataType[]): { origins: string[]; data_collection?: DataType[] } =>
  import.meta.env.FIREFOX ? { origins, data_collection: data } : { origins };

export function hasServiceAccess(origins: string[], data: DataType[]): Promise<boolean> {
  return browser.permissions.contains(grantOf(origins, data));
}

export async function serviceOrigins(): Promise<string[]> {
  const { serviceOrigins: kept } = await browser.storage.local.get('serviceOrigins');
  return (kept as string[] | undefined) ?? [];
}

/** Must be called straight from the click. An origin that was a site already stays one. */
export async function requestServiceAccess(origins: string[], data: DataType[] = []): Promise<boolean> {
  const noteNew = async (): Promise<string[]> => {
    const [{ origins: before = [] }, kept] = await Promise.all([browser.permissions.getAll(), serviceOrigins()]);
    const added = origins.filter((origin) => !before.includes(origin));
    await browser.storage.local.set({ serviceOrigins: [...kept, ...added] });
    return added;
  };
  const [added, isGranted] = await Promise.all([noteNew(), browser.permissions.request(grantOf(origins, data))]);
  // A host that was granted before stays a service when only the consent is declined.
  if (!isGranted) await forgetServiceOrigins(added);
  return isGranted;
}

export async function forgetServiceOrigins(origins: string[]): Promise<void> {
  const kept = await serviceOrigins();
  await browser.storage.local.set({ serviceOrigins: kept.filter((origin) => !origins.includes(origin)) });
}
