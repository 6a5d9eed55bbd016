const MAX_ADDRESS_LENGTH = 2_000;

export type AddressFault = 'not-web' | 'login' | 'not-webhook';

const DISCORD_HOST = /^(?:(?:ptb|canary)\.)?discord(?:app)?\.com$/;
const DISCORD_PATH = /^\/api\/(?:v\d+\/)?webhooks\/\d+\/[\w-]+\/?$/;

/** Tells a pasted address's kind, or why it cannot be used. */
export function readAddress(typed: string): { kind: 'discord' | 'json'; address: string } | { fault: AddressFault } {
  const text = typed.trim();
  if (text.length > MAX_ADDRESS_LENGTH || !/^https?:\/\/[^\s*]+$/i.test(text) || !URL.canParse(text)) {
    return { fault: 'not-web' };
  }
  const url = new URL(text);
  // `fetch` refuses these.
  if (url.username || url.password) return { fault: 'login' };
  if (!DISCORD_HOST.test(url.hostname)) return { kind: 'json', address: url.href };
  if (!DISCORD_PATH.test(url.pathname)) return { fault: 'not-webhook' };
  url.protocol = 'https:';
  return { kind: 'discord', address: url.href };
}

/** All of an address that may be shown. */
export function hostOf(address: string): string {
  return URL.canParse(address) ? new URL(address).host : '';
}
