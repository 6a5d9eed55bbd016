import { LEVELS, type Level, type Message } from '../../../core/alert';
import type { DataType } from '../../../runtime/service-hosts';
import type { ServiceName } from './services';

/** Somewhere that alerts go. */
export interface Channel {
  id: string;
  kind: 'browser' | ServiceName;
  /** Both are secrets. A webhook that came out of a backup has neither, and waits for them. */
  address?: string;
  secret?: string;
  /** The least level that it takes. */
  level: Level | 'off';
  /** The receiver's rate limit: nothing is sent before this time. */
  quietUntil?: number;
}

export const BROWSER_CHANNEL: Channel = { id: 'browser', kind: 'browser', level: 'ok' };

export function takes(channel: Channel, level: Level): boolean {
  if (channel.kind !== 'browser' && !channel.address) return false;
  return channel.level !== 'off' && LEVELS.indexOf(level) >= LEVELS.indexOf(channel.level);
}

/** An alert or a webhook's call holds titles, links or ids. A heartbeat holds nothing. */
export const dataIn = (kind: Message['kind']): DataType[] => (kind === 'ping' ? [] : ['websiteContent']);

export type DeliveryProblem =
  | 'network'
  | 'status'
  | 'redirect'
  | 'permission'
  | 'not-https'
  | 'notification'
  | 'interrupted'
  /** The service's own code says no, says later, or is not there. */
  | 'refused'
  | 'busy'
  | 'unclear';

/** One message on its way to one receiver. */
export interface Delivery {
  key: string;
  /** A channel's id or, for a message with its own address, that address's host. */
  receiver: string;
  /** `failed` is not tried again until the user says so; `dropped` is one that the user gave up. */
  state: 'waiting' | 'sending' | 'sent' | 'failed' | 'dropped';
  tries: number;
  dueAt: number;
  problem?: DeliveryProblem;
  status?: number;
  /** The service's own words. */
  said?: string;
}
