import type { AttemptState, Code } from './states';

/** Stands for an account that could not be read. It matches every account of its platform. */
export const UNKNOWN_ACCOUNT = '';

/** What the page knows of the post being written. */
export interface Draft {
  /** Names one lifetime of one editor. */
  editorId: string;
  openedAt: number;
  title: string;
  /** A fingerprint, never the text. */
  body: string;
  /** Of a body that is long enough to have one. */
  sketch?: string;
  draftId?: string;
  /** Tells apart posts that rightly share a title, such as the address of a listing. */
  qualifier?: string;
  /** The site filled the title in, so only the body identifies the post. */
  prefilled?: boolean;
  /** On an added site, a fingerprint of the form: its fields, its buttons and all that the user has entered. */
  inputs?: string;
  /** The site had this text before the press, so its list may show it as a draft. */
  saved?: boolean;
  /** A short post. It has no title, enters no history, and shows only when it is repeated or in doubt. */
  quiet?: boolean;
}

/** A rejected post can be edited and reviewed again; a blocked one was locked, and editing does not bring it back. */
export const POST_STATES = ['live', 'scheduled', 'in-review', 'rejected', 'blocked', 'gone'] as const;
export type PostState = (typeof POST_STATES)[number];

/** One entry as a platform reports it. Drafts and deleted entries are `gone`. */
export interface Row {
  id: string;
  title: string;
  url: string;
  state: PostState;
  /** For a scheduled post, when it is to go out. */
  publishedAt?: number;
  /** Changes with the body, on a platform whose bodies can be fetched. */
  revision?: string;
  draftId?: string;
  qualifier?: string;
  /** The address as the list words it, which need not be as the form did. */
  place?: string;
  /** The platform's own words on a rejection or a block. */
  reason?: string;
}

/** A row of a list that gives bodies. The body is sketched, and never stored. */
export type RowWithBody = Row & { html?: string };

/** One entry of the history. */
export interface Post extends Row {
  platform: string;
  account: string;
  source: 'platform' | 'person' | 'import';
  /** Every key under which the duplicate gate finds it. The first is its title's, if it has a title. */
  keys: string[];
  /** Set where the title was cut. */
  stem?: string;
  /** The platform's date or, without one, the time when we first saw it. */
  at: number;
  /** When we first saw it published. */
  appearedAt: number;
  /** When the account's own list last showed it. */
  listedAt?: number;
  /** When its present wait for review began, if that wait is timed. */
  reviewSince?: number;
  /** Of a scheduled post: when to read it next, and when a read first found it late. */
  checkAt?: number;
  overdueSince?: number;
  /** The latest press that published it, and those before. */
  attemptId?: string;
  earlierAttempts?: string[];
  /** The ids and titles of the records that were merged into it. */
  otherIds?: string[];
  otherTitles?: string[];
  /** The user has added or imported its title with no account. */
  forEveryAccount?: boolean;
  /** The site gave it its title, as it does a reply's. */
  prefilled?: boolean;
  /** Its body is still to be fetched. It is `new` if it came out after the list was last read. */
  bodyDue?: 'new' | 'old';
  /** The user knows that it has copies, and wants it so. */
  isIntended?: boolean;
  /** When it was found deleted while a copy of it stayed. */
  removedAt?: number;
}

/** Kept apart from its post, which is read and written far more often. */
export interface PostSketch {
  platform: string;
  id: string;
  sketch: string;
  anchors: number[];
}

/** A title that the user publishes under again and again. */
export interface RepeatingTitle {
  platform: string;
  key: string;
}

/** Why a read says nothing. */
export type ReadProblem =
  | 'signed-out'
  | 'other-account'
  | 'firewall'
  | 'rate-limit'
  | 'shape'
  | 'too-large'
  | 'network'
  | 'server'
  | 'empty'
  | 'partial'
  | 'hidden'
  | 'unlisted'
  | 'untitled'
  | 'passive'
  | 'no-list'
  | 'permission'
  | 'off'
  | 'storage';

export type Finding =
  | { kind: 'found'; post: Post }
  /**
   * With `byId`, the platform was asked about this very draft, and not only for a list that may lag.
   * With `isExplained`, the editor has shown one of the platform's known refusals.
   */
  | { kind: 'absent'; byId?: boolean; isExplained?: boolean }
  | { kind: 'unreadable'; problem: ReadProblem };

/** One press of Publish, and all that followed. */
export interface Attempt extends Draft {
  id: string;
  platform: string;
  account: string;
  state: AttemptState;
  editorUrl: string;
  pressedAt: number;
  /** When the account's list was last read cleanly before the press. */
  baselineAt?: number;
  /** A fingerprint of the pressed control. */
  control?: string;
  /** The post of this title that the user chose to publish beside. It is never this attempt's. */
  olderPost?: string;
  /** The latest request. It is `further` where an earlier one may have been stored. */
  request?: { id: string; url: string; at: number; further?: boolean; isForm?: boolean };
  /** Status 0 means that the connection ended without a reply. `refused` is the word of the reply's own body. */
  reply?: { status: number; at: number; refused?: boolean };
  /** The site answered with a form: its own again, to be corrected, or one more step. */
  asked?: 'correction' | 'step';
  /** The address at which the site showed the post. */
  landingUrl?: string;
  /**
   * What the page said after the press. `refusal` says that it was put as an error, and only chooses our wording.
   * `isMarked` says that the site's markup calls it one.
   */
  pageError?: { text: string; refusal: boolean; isMarked?: boolean };
  /** The request left with no click that we recognised. */
  missedClick?: boolean;
  isRetry?: boolean;
  releasedBy?: 'retry-gate' | 'person' | 'site';
  /** The same draft has been pressed again since. */
  superseded?: boolean;
  /** Further presses that were stopped. */
  repeats: number;
  lastRead?: { at: number; problem?: ReadProblem };
  nextReadAt?: number;
  /** `dueAt` is when a scheduled post is to go out. */
  post?: { id: string; url: string; reason?: string; dueAt?: number };
  /** A person said that it is published; no read has shown it. */
  vouched?: boolean;
  /** When the state last changed. */
  changedAt: number;
  /** The user has seen a rejection, or wants the text no more. */
  acknowledged?: boolean;
  /** Of a short post: how often its page showed the same text before, and whether a read has looked for it. */
  copiesBefore?: number;
  wasRead?: boolean;
  /** When a short post's record is deleted. */
  forgetAt?: number;
  /** It was pressed in a private window, and is never in the database. */
  isPrivate?: boolean;
}

/** What was pressed, kept so that it can be given back. It enters no backup and no alert. */
export interface KeptText {
  editorId: string;
  attemptId: string;
  platform: string;
  url: string;
  at: number;
  title: string;
  text: string;
  html?: string;
  /** The name of its box. */
  name: string;
}

export type AuditAction =
  | 'pressed'
  | 'click-missed'
  | 'repeat-stopped'
  | 'duplicate-stopped'
  | 'duplicate-allowed'
  | 'title-repeats'
  | 'preflight-stopped'
  | 'preflight-allowed'
  | 'request'
  | 'reply'
  | 'page-error'
  | 'asked'
  | 'read'
  | 'retry-refused'
  | 'vouched'
  | 'post-gone'
  | 'post-rejected'
  | 'post-blocked'
  | 'post-slow-review'
  | 'post-missed-schedule'
  | 'post-live-again'
  | 'post-fixed'
  | 'post-deleted'
  | 'post-dismissed'
  | 'post-added'
  | 'post-forgotten'
  | AttemptState;

export interface AuditRow {
  at: number;
  action: AuditAction;
  platform: string;
  account: string;
  title: string;
  url: string;
  code: Code;
  note: string;
  attemptId?: string;
}

/** A pass through an account's list. It is stored page by page, so it outlives the worker. */
export interface ListSync {
  startedAt: number;
  page: number;
  cursor?: string;
  rows: number;
  /** Go to the end rather than stop at the first page of known posts. */
  toEnd: boolean;
  /** Do not stop before these posts have been seen. */
  wanted?: string[];
  /** What the list's last clean sync left off with. */
  last?: Pick<ListStatus, 'walkedAt' | 'total'>;
  total?: number;
  /** The id that ends the page before, to notice a list that ignores paging. */
  lastId?: string;
  rateLimits: number;
  resumeAt: number;
}

/** How far one account's own list can be trusted. */
export interface ListStatus {
  platform: string;
  account: string;
  /** The last clean read. */
  readAt?: number;
  /** The last read that reached the end. */
  completeAt?: number;
  /** That read was of a list that may leave posts out. */
  isExcerpt?: boolean;
  /** The user has put this problem aside, until the next clean read. */
  dismissed?: Pick<ListStatus, 'problem' | 'readAt'>;
  /** How many pages that read took. */
  pages?: number;
  /** When the last clean sync ended. A post seen later may have come from a read of the first page alone. */
  walkedAt?: number;
  /** The platform's own count of the list at that time. */
  total?: number;
  /** When a refresh that found no network is tried once more. */
  retryAt?: number;
  /** Why the latest read is unknown. */
  problem?: ReadProblem;
  /** On a passive platform: when the list page that was read last opened, and when it was first read. */
  shown?: { openedAt: number; firstReadAt: number };
  /** The sync under way. */
  walk?: ListSync;
}

/** A platform that the user has opened an editor on, or changed a setting of. */
export interface PlatformRecord {
  id: string;
  usedAt?: number;
  /** The account last seen there. */
  account?: string;
  /** What the platform calls each account, where it says. */
  accountNames?: Record<string, string>;
  /** The platform asked us to wait: nothing is read before this time. */
  quietUntil?: number;
  off?: boolean;
  /** Tells this record from one that was deleted, for the reads that were under way then. */
  generation?: string;
}

export interface Settings {
  /** Local time of the daily list refresh, as HH:MM. */
  refreshTime: string;
  /** Write the script contract on passive platforms too. */
  contractOnPassive: boolean;
}

export const DEFAULT_SETTINGS: Settings = { refreshTime: '09:00', contractOnPassive: false };
