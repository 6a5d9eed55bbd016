import type { Owner } from '../../../core/identity';
import type { Attempt, Post, ReadProblem } from '../../../core/model';
import type { PreflightFailure } from '../../../core/preflight';

export const MAX_DAYS = 366;

/** In a reserve's title or body, this becomes the date of the day that it covers. */
export const DATE_PLACEHOLDER = '{{DATE}}';

/** What the author set. Dates are YYYY-MM-DD and times are HH:MM, both in `zone`. */
export interface Series extends Owner {
  id: string;
  name: string;
  start: string;
  length: number;
  zone: string;
  /** The last minute that counts for a day. */
  deadline: string;
  /** One title a day. An empty one leaves its day free. */
  outline: string[];
  /** Words that the series' titles contain, and no others. */
  marker: string;
  /** The platform's own id for the series, where it has a page that lists the posts. */
  pageId: string;
  /** The account posts nothing else. */
  wholeAccount: boolean;
  rules: { bytes: number; cjk: number; outline: boolean; repeat: boolean };
  checkAt: string;
  runAt: string;
  secondAt: string;
  /** By the key of an outline's title: its posts until this time are to be published a second time. */
  republishes?: Record<string, number>;
  scheduled?: boolean;
  heartbeat?: string;
}

/** A draft or post that the author gave to a series. */
export interface Entry {
  platform: string;
  /** The draft's id or, for a post that is counted by hand, the post's. */
  id: string;
  seriesId: string;
  role: 'queued' | 'reserve' | 'counted';
  title: string;
  /** The day that a queued draft is for. */
  day?: number;
  /** Reserves are taken from the lowest up. */
  order: number;
  /** The date on which a reserve was used. */
  usedOn?: string;
}

/** Ties an attempt to a series. It is written in the attempt's own transaction. */
export interface SeriesPress {
  attemptId: string;
  seriesId: string;
  date: string;
  bySchedule: boolean;
  fingerprint: string;
}

/** A draft in which a secret was found. Both fields hold masked hits only. */
export interface Quarantine {
  platform: string;
  id: string;
  seriesId: string;
  title: string;
  failures: PreflightFailure[];
  /** The very hits that the author released. Any other hit holds the draft again. */
  released?: string;
}

/** How one try at the day's article ended. */
export type Outcome =
  | { kind: 'ready' } // The early check found it fit.
  | { kind: 'missing'; reserves: number } // A clean read showed no article.
  | { kind: 'unreadable'; problem: ReadProblem }
  | { kind: 'no-editor' } // The draft's page did not become an editor with a button.
  | { kind: 'preflight'; failures: PreflightFailure[] }
  | { kind: 'ambiguous' } // Several drafts have the day's title.
  | { kind: 'unqueued' } // A draft looks like the day's, but is neither queued nor in the outline.
  | { kind: 'dated'; at: number } // The draft has a date of its own, which would not fill the day.
  | { kind: 'unsaved' } // Another tab shows the draft with a text that is not the saved one.
  | { kind: 'refused' } // The platform has refused this very text today.
  | { kind: 'blocked' } // The duplicate gate stopped it.
  | { kind: 'captcha' }
  | { kind: 'silent' } // The press provably sent nothing.
  | { kind: 'sent' }
  | { kind: 'cancelled' } // It was no longer due when the moment came to press.
  | { kind: 'interrupted' }; // Written before each try, so it stays if the worker dies.

/** `gate` asks the retry gate, and `retry` is the one further publish that the gate may allow. */
export type RoundName = 'check' | 'run' | 'second' | 'gate' | 'retry' | 'later';

export interface Round {
  startedAt: number;
  /** When its latest try began. Release 0.1.0 did not store it. */
  triedAt?: number;
  tries: number;
  outcome: Outcome;
  /** No further try comes before this. */
  nextAt: number;
}

export interface DayLog {
  rounds: Partial<Record<RoundName, Round>>;
  /** By name, when each alert was raised. */
  told: Record<string, number>;
  /** The draft last seen to be this day's article. */
  draftId?: string;
  /** Reserves that could not be used on this day. */
  skipped: string[];
  /** Reserves that had this day's date put in, which their editors may have saved. */
  dated?: string[];
}

/** What the background knows of a series. Its times are the platform's, except in `look`. */
export interface Progress {
  seriesId: string;
  /** Days that ended before this raise no alert. */
  since: number;
  /** The platform's clock minus the computer's. */
  skew: number;
  /** The last read of the account's posts: the computer's time, and the run of the browser. */
  look?: { at: number; session: number; problem?: ReadProblem };
  /** The posts on the platform's own page of the series. */
  listed: string[];
  /** Queued drafts and reserves that the last clean draft list lacked. */
  missing: string[];
  days: Record<string, DayLog>;
  /** The tab that the schedule has open. */
  tab?: { id: number; session: number; draftId: string; openedAt: number };
  /** The tab that was last left to the author with a captcha. */
  captcha?: { tabId: number; session: number; at: number };
  /** When the author last changed something that may have removed an obstacle. The next try clears it. */
  editedAt?: number;
}

/** All that a decision about a series rests on. */
export interface Facts {
  series: Series;
  progress: Progress;
  /** Of every series on the platform, so that one series never takes another's draft. */
  entries: Entry[];
  /** The account's posts around the series' dates, of the series or not. */
  posts: Post[];
  presses: (SeriesPress & { attempt: Attempt })[];
  quarantined: Quarantine[];
}

/** What tells one state of a draft from another. The body is a fingerprint. */
export type Wording = Pick<Attempt, 'title' | 'body'>;

export function newProgress(seriesId: string, since: number): Progress {
  return { seriesId, since, skew: 0, listed: [], missing: [], days: {} };
}

export function logOf(progress: Progress, date: string): DayLog {
  return progress.days[date] ?? { rounds: {}, told: {}, skipped: [] };
}
