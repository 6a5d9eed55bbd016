import type { Attempt, Post, ReadProblem } from '../../core/model';
import type { PageDescription } from '../../core/page-description';
import type { PreflightFailure } from '../../core/preflight';
import type { PageDraft } from './messages';

/** How a frame is to read its page. */
export interface Setup {
  name: string;
  page: PageDescription;
  /** The editors that the user has taught on an added site. They come before the proposed ones. */
  taught: PageDescription[];
  passive: boolean;
  /** Whether to write the contract for scripts. */
  contract: boolean;
  /** Nothing says that the site's forms are articles, so all that is written there is a short post. */
  quiet: boolean;
  /** Whether there is a page of the user's posts to open. */
  hasPostsPage: boolean;
}

export interface Duplicate {
  post: Post;
  /** Where the text is the post's: the share of it that the two have in common. */
  share?: number;
  /** Where only the title is the post's: what is known of the text. */
  text?: 'differs' | 'unknown';
  /** The post is not out yet: it is another draft of the same batch. */
  isInBatch?: boolean;
}

export type Verdict =
  /** The account's list is being read; a press waits for it. */
  | { kind: 'checking' }
  /** With `isShown`, it rests on the page's own signs, and ends when they do. */
  | { kind: 'update'; isShown?: boolean }
  | { kind: 'locked'; attempt: Attempt }
  | ({ kind: 'duplicate' } & Duplicate)
  | { kind: 'preflight'; failures: PreflightFailure[] }
  | {
      kind: 'ready';
      /** Lets one press through without asking. It becomes the attempt's id. */
      permit?: string;
      /** Why the platform's own list could not be consulted. */
      unchecked?: ReadProblem;
      /** The user chose to publish in spite of a stop. */
      overridden?: boolean;
      /** The published post that the user chose to publish beside. */
      olderPost?: string;
      /** The open attempt whose question this press answers. */
      answers?: Attempt;
    };

export type Stop = Extract<Verdict, { kind: 'duplicate' | 'preflight' }>;
export type BatchStop = Stop & { draftId: string; title: string };

export interface EditorView {
  /** The draft that the verdict is about, and the revision of its body. */
  draft: PageDraft;
  revision: number;
  verdict?: Verdict;
}

/** One press that was made in the frame's tab. */
export interface Result {
  attempt: Attempt;
  /** It is no longer shown, though a late request still belongs to it. */
  dismissed?: boolean;
  /** This document is what the site answered with. */
  isAnswer?: boolean;
  /** This document is the reply to a form, so reloading it sends the form again. */
  isFormReply?: boolean;
  /** It may be such a reply, and no block stands in the way of that. */
  isUnblocked?: boolean;
  /** Its text can be given back. */
  hasText?: boolean;
  /** Fingerprints of the further forms that were sent for it. */
  steps: string[];
}

/** Everything that one frame shows and enforces. The background sends a new one whenever it changes. */
export interface View {
  /** Grows with every view, so that a late one can be dropped. */
  serial: number;
  editors: EditorView[];
  /** Oldest first. */
  results: Result[];
  /** The addresses that are closed to this tab's forms until the page asks for them. */
  blocked: string[];
  /** The site's latest short posts, newest first, and its articles whose result is unknown. */
  recent: Attempt[];
  /** Another frame holds the editor. */
  idle?: boolean;
}

export const EMPTY_VIEW: View = { serial: 0, editors: [], results: [], blocked: [], recent: [] };

/** How much of an editor the guard has found, least first. */
export const ARMINGS = ['not-editor', 'nothing', 'no-title', 'no-control', 'update', 'armed'] as const;
export type Arming = (typeof ARMINGS)[number];

/** Whether a verdict holds for a draft as it stands, with at least this revision of its body. */
export function verdictHolds(view: EditorView, draft: PageDraft, revision: number): boolean {
  const { draft: judged, revision: judgedAt } = view;
  return (
    judged.editorId === draft.editorId &&
    judged.title === draft.title &&
    judged.draftId === draft.draftId &&
    judged.qualifier === draft.qualifier &&
    judgedAt >= revision
  );
}

/** Gives up an editor's permit. Views that were sent before `serial` are void from now on. */
export function withoutPermit(view: View, editorId: string, serial: number): View {
  const editors = view.editors.map((each) =>
    each.draft.editorId === editorId && each.verdict?.kind === 'ready'
      ? { ...each, verdict: { ...each.verdict, permit: undefined } }
      : each,
  );
  return { ...view, serial: Math.max(serial, view.serial), editors };
}
