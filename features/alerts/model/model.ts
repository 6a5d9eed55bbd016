import { LEVELS, type Level } from '../../../core/alert';

/** Somewhere that alerts go. */
export interface Channel {
  id: string;
  kind: 'browser' | 'discord' | 'json';
  /** A secret. Empty for the browser's notifications. */
  address: string;
  /** The least level that it takes. */
  level: Level | 'off';
  /** The receiver asked us to wait: nothing is sent before this time. */
  quietUntil?: number;
}

export const BROWSER_CHANNEL: Channel = { id: 'browser', kind: 'browser', address: '', level: 'ok' };

export function takes(channel: Channel, level: Level): boolean {
  return channel.level !== 'off' && LEVELS.indexOf(level) >= LEVELS.indexOf(channel.level);
}

export type DeliveryProblem = 'network' | 'status' | 'redirect' | 'permission' | 'notification' | 'interrupted';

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
}
