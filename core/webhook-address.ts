const MAX_ADDRESS_LENGTH = 2_000;

export type AddressFault = 'not-web' | 'login' | 'not-https';

/** Names that no public DNS answers: one label, or a suffix that is kept for private use. */
const LOCAL_NAME = /^[^.:]+$|\.(?:localhost|local|lan|internal|home\.arpa)$/;
/** Loopback, private and link-local ranges, as `URL` spells them. */
const LOCAL_IPV4 = /^(?:(?:127|10)\.\d+|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+$/;
const LOCAL_IPV6 = /^\[(?:::1\]|f[cd][\da-f]{2}:|fe[89ab][\da-f]:)/;

/** Whether what is sent there would leave the user's own network unencrypted. */
export function needsHttps(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, hostname } = new URL(address);
  return protocol === 'http:' && ![LOCAL_NAME, LOCAL_IPV4, LOCAL_IPV6].some((local) => local.test(hostname));
}

export const withHttps = (address: string): string => address.replace(/^http:/i, 'https:');

/** A pasted address as it is stored, or why it cannot be used. */
export function readAddress(typed: string): { address: string } | { fault: AddressFault } {
  const text = typed.trim();
  if (text.length > MAX_ADDRESS_LENGTH || !/^https?:\/\/[^\s*]+$/i.test(text) || !URL.canParse(text)) {
    return { fault: 'not-web' };
  }
  const url = new URL(text);
  // `fetch` refuses these.
  if (url.username || url.password) return { fault: 'login' };
  return needsHttps(url.href) ? { fault: 'not-https' } : { address: url.href };
}

/** All of an address that may be shown. */
export function hostOf(address: string): string {
  return URL.canParse(address) ? new URL(address).host : '';
}
