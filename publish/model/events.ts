/* What goes into the guard's one function, and what comes out. */

import type { Owner } from '../../core/identity';
import type { Attempt, AuditAction, Draft, ListStatus, Post, ReadProblem } from '../../core/model';
import type { Measures, PreflightFailure } from '../../core/preflight';
import type { Code } from '../../core/states';
import type { Matches } from '../../history/copies/gate';
import type { PublishRequest } from '../../platforms/support/platform';
import type { AttemptEvent, NewAttempt } from './attempt';
import type { PageDraft, PageEvent, PageMessageOf, Press, Report } from './messages';
import type { Block, FrameId, Traits } from './state';
import type { View } from './view';
import type { Traffic } from './watching';

export interface ReportEvent extends Omit<Report, 'editors'> {
  from: FrameId;
  /** Absent where the guard is switched off. */
  platform?: Traits;
  isEditorAddress: boolean;
  editors: (Omit<Report['editors'][number], 'body'> & { measures?: Measures })[];
}

export interface PressEvent extends Press {
  type: 'press';
  from: FrameId;
  platform: string;
  /** Why the press's request may have left unseen. */
  unwatched?: 'restart' | 'permission';
}

/** A write as the browser reports it. */
export interface BrowserRequest extends FrameId {
  id: string;
  url: string;
  navigates: boolean;
}

export interface RequestEvent extends BrowserRequest {
  type: 'request';
  leftAt: number;
  /** What each described platform on that host makes of it. Those that know it as something else are left out. */
  readings: { platform: string; publish?: PublishRequest }[];
  /** The short texts in its body. */
  values: string[];
}

export interface RequestEndEvent extends BrowserRequest {
  type: 'request-ended';
  /** 0 where it got no reply. */
  status: number;
  wasCancelled?: boolean;
}

export interface PostEvent extends PageMessageOf<'posted'> {
  from: FrameId;
  platform: string;
}

/** What the background made of the page that the site answered with. */
export interface AnswerReading {
  landingUrl?: string;
  asksStep?: boolean;
  /** For a short post: where else to look for it, and whether the page looks like an error. */
  threadUrl?: string;
  isDeadEnd?: boolean;
}

export type GuardEvent =
  /** The worker has started. `tabs` and `recent` come with the first start after the browser's, or after an update. */
  | { type: 'started'; tabs: { id: number; url: string; storedUrl: string }[]; recent: Attempt[] }
  | ReportEvent
  | PressEvent
  | (PageEvent & { from: FrameId })
  | PostEvent
  | ({ type: 'answer-read'; from: FrameId; attemptId: string; url: string } & AnswerReading)
  /** A page has given its permit back, or did not answer in time. */
  | { type: 'recalled'; editorId: string; draft?: PageDraft }
  | { type: 'frame-gone'; from: FrameId; documentId: string }
  | { type: 'tab-closed'; tabId: number }
  /** The last private tab has closed. These were all of them. */
  | { type: 'private-ended'; tabIds: number[] }
  | RequestEvent
  | RequestEndEvent
  | { type: 'account-read'; editorId: string; account: string }
  | { type: 'list-checked'; editorId: string; problem?: ReadProblem }
  /**
   * Works out the verdicts of the editors that `Facts.checks` covers. `answerTo` gets its view whether or not it
   * changed.
   */
  | { type: 'refresh'; tabId?: number; answerTo?: FrameId & { documentId?: string } };

/** What the history and the features say of one draft. */
export interface Checks extends Matches {
  /** The published post that this very draft became, and the press that made it. */
  own?: Post;
  ownAttempt?: Attempt;
  list?: ListStatus;
  failures: PreflightFailure[];
}

export interface Facts {
  now: number;
  /** Unique to this call. New ids are made from it. */
  nonce: string;
  /** Those that are open, still watched or lately released or sent, and all that the state names. */
  attempts: Attempt[];
  /** For a refresh, by editor. */
  checks?: Record<string, Checks>;
  /** For a refresh: each site's latest short posts, newest first, and the editors whose text is kept. */
  shortPosts?: Record<string, Attempt[]>;
  keptTexts?: string[];
  /** For a request, the draft ids in it that are published already. */
  publishedDrafts?: string[];
}

/** These must be done, in order, before the new state counts. */
export type StoreEffect =
  | { type: 'begin'; press: NewAttempt; tabId: number }
  | { type: 'advance'; attemptId: string; event: AttemptEvent }
  | {
      type: 'audit';
      subject: Owner & Pick<Post, 'title' | 'url' | 'attemptId'>;
      action: AuditAction;
      code: Code;
      note: string;
    }
  | { type: 'let-title-repeat'; platform: string; title: string }
  /** All the blocks that are now in force. */
  | { type: 'block'; blocks: Block[] }
  | { type: 'watch'; traffic: Traffic[] }
  /** All the platforms whose pages are now to get the whole guard as they start. */
  | { type: 'preload'; platforms: string[] };

/** These follow once the new state is saved. Nothing waits for them: their outcomes come back as events. */
export type LaterEffect =
  | { type: 'view'; to: FrameId; view: View; isAnswer: boolean }
  | { type: 'recall'; to: FrameId; documentId: string; editorId: string; serial: number }
  | { type: 'ping'; to: FrameId; documentId: string }
  /** Forgets the frame's document if the one that it seemed to replace is what the frame shows. */
  | { type: 'check-document'; to: FrameId; documentId: string; replaced: string }
  | { type: 'check-list'; platform: string; tabId: number; editorId: Draft['editorId']; account?: string }
  | { type: 'verify-post'; post: Post; tabId: number }
  | { type: 'load-guard'; tabId: number }
  | { type: 'show-stopped'; tabId: number; attemptId: string }
  /** The same, once the tab shows the browser's own error page for this address. */
  | { type: 'replace-error-page'; tabId: number; attemptId: string; url: string }
  /** Editors in other tabs may have new verdicts. */
  | { type: 'refresh-all' };

export type Effect = StoreEffect | LaterEffect;
