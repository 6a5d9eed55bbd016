/** ok: confirmed. warn: rescued or unknown, have a look. error: something is at risk, act now. */
export const LEVELS = ['ok', 'warn', 'error'] as const;
export type Level = (typeof LEVELS)[number];

export interface Alert {
  /** Names the event. An alert whose key was raised before is dropped. */
  key: string;
  level: Level;
  /** Plain text in the user's language, like `text`. */
  heading: string;
  text: string;
  url?: string;
}

/** An alert goes to the user's channels; the other two go to their own address, which is a secret. */
export type Message =
  | ({ kind: 'alert' } & Omit<Alert, 'key'>)
  | { kind: 'ping'; address: string }
  | { kind: 'webhook'; address: string; json: unknown };

/** Kept for ever, so that its key is never raised twice. */
export interface Outgoing {
  key: string;
  raisedAt: number;
  message: Message;
  /** Set until its words have been masked and its deliveries made. */
  isNew?: 1;
}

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
