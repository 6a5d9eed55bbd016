import { type AddressFault, readAddress, withHttps } from '../../../core/webhook-address';
import { SERVICES, type ServiceName, serviceAt } from './services';

export interface Webhook {
  kind: ServiceName;
  address: string;
  secret?: string;
}

/** Telegram hands out a token, where the others hand out an address. */
const expanded = (typed: string): string =>
  typed
    .trim()
    .replace(
      /^(?:https?:\/\/api\.telegram\.org\/)?(?:bot)?(\d+:[\w-]{20,})(?:\/\w*)?(?=\?|$)/,
      'https://api.telegram.org/bot$1/sendMessage',
    );

export const serviceOfTyped = (typed: string): ServiceName => serviceAt(expanded(typed));

/** The form's two fields as a channel. `extra` is the signing secret or the chat, whichever the service asks for. */
export function readWebhook(typed: string, extra = ''): Webhook | { fault: AddressFault | 'not-webhook' | 'no-chat' } {
  const kind = serviceOfTyped(typed);
  const read = readAddress(kind === 'json' ? typed : withHttps(expanded(typed)));
  if ('fault' in read) return read;
  const { path, asks } = SERVICES[kind];
  const url = new URL(read.address);
  if (asks === 'chat' && extra.trim()) url.searchParams.set('chat_id', extra.trim());
  if (asks === 'chat' && !/^(?:-?\d+|@\w+)$/.test(url.searchParams.get('chat_id') ?? '')) return { fault: 'no-chat' };
  if (path && !path.test(url.pathname + url.search)) return { fault: 'not-webhook' };
  return { kind, address: url.href, secret: (asks === 'secret' && extra.trim()) || undefined };
}
