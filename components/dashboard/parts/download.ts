import { formatISO } from 'date-fns/formatISO';

/** Saves as `publish-once-<name>-<today>.<extension>`. */
export function download(file: Blob, name: string, extension: string): void {
  const href = URL.createObjectURL(file);
  const today = formatISO(Date.now(), { representation: 'date' });
  Object.assign(document.createElement('a'), { href, download: `publish-once-${name}-${today}.${extension}` }).click();
  // Nothing tells when the browser has finished reading it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
