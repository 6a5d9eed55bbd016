import type { Attempt } from '../../core/model';
import type { AttemptAction } from './messages';
import type { Stop } from './view';

export interface StopContext {
  sendsEmail?: boolean;
  /** Of a batch: the draft that was stopped. */
  title?: string;
}

export type Scene =
  | (Stop & StopContext)
  /** A short post's repeat was stopped. `at` is a corner of its box. */
  | { kind: 'line'; attempt: Attempt; at: { left: number; top: number } }
  | {
      kind: 'attempt';
      attempt: Attempt;
      /** The lock holds on this page, so the page is covered unless the user shrinks the overlay. */
      covers: boolean;
      /** The platform shows a dialog of its own, which must stay within reach. */
      makeRoom: boolean;
      /** Counts the stopped presses; each brings a shrunk overlay back. */
      stops: number;
      /** The corner for the card, where the usual one has the editor's button. */
      side?: 'end';
      hasPostsPage: boolean;
      passive: boolean;
      hasText?: boolean;
      /** The page is the reply to the form, so reloading it sends the same text. */
      canResend?: boolean;
    };

export interface OverlayActions {
  /** Resolves to a message for the user where the action could not be carried out. */
  act(attemptId: string, action: AttemptAction): Promise<string | undefined>;
  /** Resolves to whether the attempt's text is on the clipboard. */
  copy?(attemptId: string): Promise<boolean>;
  publishAgain(titleRepeats?: boolean): void;
  resend?(): void;
  close(): void;
}
