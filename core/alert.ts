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
  /** Set until its words have been masked and its deliveries made, or dropped. */
  isNew?: 1;
  /** What has not arrived of it is no longer to be sent. */
  isCancelled?: boolean;
}
