/* What the guard remembers while the browser runs. Attempts are not in it: they are stored, and come as facts. */
import type { Draft, ReadProblem } from '../../core/model';
import type { Measures } from '../../core/preflight';
import type { PublishRequest } from '../../platforms/support/platform';
import type { PageDraft } from './messages';
import { ARMINGS, type Arming, type Verdict } from './view';

export interface FrameId {
  tabId: number;
  frameId: number;
}

/** What the guard's rules need to know of a platform. */
export interface Traits {
  id: string;
  /** The site has no description, so its page reports the publish itself. */
  isGeneric?: boolean;
  editsLookNew?: boolean;
  keepsId?: boolean;
  /** Whether the own list is fetched, taken from pages that the user opens, or not known. */
  list: 'fetched' | 'shown' | 'none';
}

export interface EditorState {
  arming: Arming;
  /** The draft as the page reported it, and as the gates see it. */
  reported: PageDraft;
  draft: Draft;
  revision: number;
  measures?: Measures;
  verdict?: Verdict;
  permit?: string;
  /** The page has been asked to give its permit back. Until it answers, it may still use it. */
  recalled?: boolean;
  /** By kind of stop, the draft that the user chose to publish all the same. */
  override?: { duplicate?: string; preflight?: string };
  /** Until when a press waits for the account's list. */
  checkingUntil?: number;
  checkedAt?: number;
  accountProblem?: ReadProblem;
  /** The duplicate whose deletion was already looked into. */
  verifiedPost?: string;
  /** When the page first saved the draft, after the list had been read without it. */
  savedAt?: number;
  /** Undescribed addresses that got the draft with no press. */
  saveAddresses: string[];
}

/** One frame that runs the guard. */
export interface Frame extends FrameId {
  documentId: string;
  /** The document before this one, whose last report may still be on its way. */
  replaced?: string;
  url: string;
  platform: Traits;
  account: string;
  editors: EditorState[];
  /** When it last said that somebody writes in one of its boxes. */
  wroteAt?: number;
  hasServiceWorker?: boolean;
  /** The last view that it was sent. */
  viewed?: string;
}

/** Ties an attempt to the tab in which it is shown. */
export interface TabPress extends FrameId {
  attemptId: string;
  /** Where it was pressed. */
  documentId?: string;
  dismissed?: boolean;
  hasLeft?: boolean;
  /** Its request was a form, whose reply is a new document. */
  byForm?: boolean;
  /** The site's service worker passed that form on, from no tab, so no block can stop its reload. */
  byWorker?: boolean;
  /** The document that the site answered with, and when its answer began. A later one may be the user's own doing. */
  answer?: { documentId: string; at: number; isFirst: boolean };
  /** Fingerprints of the further forms that were sent for it. */
  steps: string[];
  /** The addresses that were handed to the read-back. */
  landed?: string[];
  /** The addresses that the browser saw this frame write to before any publish was known. */
  writes: string[];
}

/** A write that the browser has reported, for as long as it matters. */
export interface SeenRequest extends FrameId {
  id: string;
  url: string;
  navigates: boolean;
  at: number;
  /** The address that redirected it here. */
  via?: string;
  /** A block was lifted for it, and is to come back. */
  wasLent?: boolean;
  /** When it left, by the browser's own account. `at` is when we heard of it. */
  leftAt?: number;
  /** The attempt that it belongs to, and the id under which that knows it. */
  of?: { attemptId: string; requestId: string };
  /** It may have overtaken its press, so it waits for the editor to give its permit back. */
  awaits?: { editorId: string; platform: string; publish?: PublishRequest };
  /** How it ended, while it belongs to no attempt yet. */
  end?: { status: number; replacesPage: boolean };
}

/** A form that a page has reported, and the browser not yet. */
export interface SentForm {
  tabId: number;
  attemptId: string;
  requestId: string;
  url: string;
  at: number;
  /** When the page let it go. */
  leftAt: number;
}

/** Closes a publish address to one tab. It stops the repeats that raise no event in the page, such as F5. */
export interface Block {
  tabId: number;
  attemptId: string;
  url: string;
  via?: string;
  navigates: boolean;
  /**
   * `publish`: the address only publishes, and opens when an editor may.
   * `shared`: it does other work too, and opens when the tab leaves the reply.
   * `watched`: it opens for each form that the page reports.
   */
  kind: 'publish' | 'shared' | 'watched';
  /** It stands only until this request has ended, and may then be made to last. */
  requestId?: string;
  /** The page is sending a form of its own. */
  isLent?: boolean;
  isActive?: boolean;
}

/** A title that a page has sent to its site, which may serve it again in a form. */
export interface SentTitle {
  tabId: number;
  platform: string;
  key: string;
  prefilled: boolean;
  /** It was last sent as a draft or a preview. */
  saved: boolean;
}

export interface GuardState {
  /** When this run of the browser, or of this version of the extension, began. 0 before that. */
  startedAt: number;
  serial: number;
  frames: Frame[];
  presses: TabPress[];
  requests: SeenRequest[];
  forms: SentForm[];
  blocks: Block[];
  titles: SentTitle[];
  /** The platforms whose pages get the whole guard as they start. */
  active: string[];
  /** The editor that last asked for a permit that another held. */
  claimant?: string;
}

export function emptyState(): GuardState {
  return {
    startedAt: 0,
    serial: 0,
    frames: [],
    presses: [],
    requests: [],
    forms: [],
    blocks: [],
    titles: [],
    active: [],
  };
}

export interface FrameEditor {
  frame: Frame;
  editor: EditorState;
}

export function frameAt({ frames }: GuardState, { tabId, frameId }: FrameId): Frame | undefined {
  return frames.find((frame) => frame.tabId === tabId && frame.frameId === frameId);
}

/** The editors of one tab, or of all. Those of which the most was found come first. */
export function editorsOf({ frames }: GuardState, tabId?: number): FrameEditor[] {
  const rank = ({ editor }: FrameEditor): number => ARMINGS.indexOf(editor.arming);
  return frames
    .filter((frame) => tabId === undefined || frame.tabId === tabId)
    .flatMap((frame) => frame.editors.map((editor) => ({ frame, editor })))
    .sort((a, b) => rank(b) - rank(a) || a.frame.frameId - b.frame.frameId);
}

/** The frame of a tab that has found the most of an editor or, with none, its outermost. */
export function leadingFrame(state: GuardState, tabId: number): Frame | undefined {
  const own = state.frames.filter((frame) => frame.tabId === tabId);
  return editorsOf(state, tabId)[0]?.frame ?? own.sort((a, b) => a.frameId - b.frameId)[0];
}

export function editorById(state: GuardState, editorId: string | undefined): FrameEditor | undefined {
  return editorsOf(state).find(({ editor }) => editor.draft.editorId === editorId);
}

/** Oldest first. */
export function pressesOf({ presses }: GuardState, tabId: number): TabPress[] {
  return presses.filter((press) => press.tabId === tabId);
}

/** The attempts that the state names, which must be among the facts. */
export function attemptIdsOf({ presses, requests, blocks }: GuardState): string[] {
  const holders = [...presses, ...blocks, ...requests.flatMap(({ of }) => of ?? [])];
  return [...new Set(holders.map(({ attemptId }) => attemptId))];
}
