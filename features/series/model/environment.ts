import type { Attempt, ReadProblem } from '../../../core/model';
import type { SavedDraft } from '../../../platforms/drafts/source';
import type { SeriesAlert } from './alerts';
import type { Day } from './calendar';
import type { Facts, Outcome, Progress, Wording } from './model';
import type { Clock } from './planner';

export interface LookResult {
  /** The platform's clock minus the computer's, where a reply gave the time. */
  skew?: number;
  listed?: string[];
  problem?: ReadProblem;
}

/** All that carrying out an action needs from the browser, for one series. */
export interface Environment {
  clock(): Clock;
  /** As they stand now. It throws where the series was deleted meanwhile. */
  facts(): Promise<Facts>;
  /** Changes the progress and, in the same transaction, raises the alert. */
  update(change: (progress: Progress) => void, raising?: { day: Day; alert: SeriesAlert; facts: Facts }): Promise<void>;
  /** Reads the account's posts into the history, and the own pages of drafts that have left the draft list. */
  look(vanished: string[]): Promise<LookResult>;
  drafts(): Promise<SavedDraft[] | { problem: ReadProblem }>;
  /** Opens a draft's editor in place of any other, and gives the guard's verdict on it. */
  open(draft: SavedDraft): Promise<Outcome>;
  /** The open draft, and the same draft in each of the author's own tabs. */
  wordings(): Promise<{ open?: Wording; elsewhere: Wording[] }>;
  /** Whether a tab that was left to the author with a captcha, at or after this time, still shows its editor. */
  awaitsCaptcha(since: number): Promise<boolean>;
  /** Puts the date into the open draft, also in place of those put in earlier, and gives the verdict again. */
  fillDate(date: string, earlier: string[]): Promise<Outcome>;
  /** Presses the open draft's button, unless the computer's clock has passed `notAfter`. */
  press(notAfter: number): Promise<Outcome>;
  close(): Promise<void>;
  askRetryGate(attempt: Attempt): Promise<void>;
}
