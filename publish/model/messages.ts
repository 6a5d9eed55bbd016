import { z } from 'zod';
import type { HttpReply, HttpRequest } from '../../core/http';
import { MAX_BODY_LENGTH, MAX_REPLY_BYTES, MAX_TITLE_LENGTH } from '../../core/limits';
import { type Lesson, siteDescription } from '../../core/site';
import type { Arming, Setup, Verdict, View } from './view';

const id = z.string().min(1).max(200);
const address = z.string().max(8_000);

const draft = z.object({
  editorId: id,
  openedAt: z.number(),
  title: z.string().max(MAX_TITLE_LENGTH),
  draftId: id.optional(),
  qualifier: z.string().max(MAX_TITLE_LENGTH).optional(),
  prefilled: z.boolean().optional(),
});

/** The page names its draft; the background works out the body's fingerprint. */
export type PageDraft = z.infer<typeof draft>;

const body = z.object({
  /** What the editor shows, with its line breaks. */
  text: z.string().max(MAX_BODY_LENGTH),
  /** What is sent with it: attributes, comments, hidden text and other fields. */
  unshown: z.string().max(MAX_BODY_LENGTH),
  /** The text is HTML source. */
  isHtml: z.boolean(),
  /** The text is only the lines that CodeMirror has drawn. */
  isPartial: z.boolean(),
  /** An editor that has to be asked, in the page's own world, for what it holds. */
  editor: z.enum(['codemirror', 'blocks']).optional(),
});
export type PageBody = z.infer<typeof body>;

const press = z.object({ permit: id, draft, url: address, at: z.number() });
export type Press = z.infer<typeof press>;

export const attemptAction = z.enum(['check', 'retry', 'published', 'not-published', 'open-posts', 'acknowledge']);
export type AttemptAction = z.infer<typeof attemptAction>;

/** What a content script may say. The page's process is not trusted, so all of it is checked. */
export const pageMessage = z.discriminatedUnion('type', [
  /** Sent by each new document, and whenever its address changes. */
  z.object({ type: z.literal('hello'), url: address, newDocument: z.boolean(), startedAt: z.number() }),
  z.object({
    type: z.literal('sync'),
    url: address,
    arming: z.enum(['armed', 'no-title', 'no-control', 'nothing', 'update', 'not-editor']),
    draft: draft.optional(),
    /** Counts the changes of the body, which is sent only when this has moved. */
    revision: z.number(),
    body: body.optional(),
    account: id.optional(),
    /** The user is at work in this page, so it may take the permit from another tab. */
    claim: z.boolean(),
  }),
  /** `resent` says that a worker died with the first copy, and perhaps with the request's event too. */
  press.extend({ type: z.literal('press'), resent: z.boolean().optional() }),
  z.object({ type: z.literal('quiet'), attemptId: id }),
  z.object({ type: z.literal('stopped') }),
  z.object({ type: z.literal('page-said'), text: z.string().max(300), refusal: z.boolean() }),
  z.object({ type: z.literal('dialog'), text: z.string().max(300), captcha: z.boolean() }),
  /** The guard is at fault and the user publishes without it. */
  z.object({ type: z.literal('bypass') }),
  z.object({ type: z.literal('override') }),
  z.object({ type: z.literal('dismiss') }),
  /** The editor came back from the back/forward cache. */
  z.object({ type: z.literal('restored') }),
  z.object({ type: z.literal('act'), attemptId: id, action: attemptAction }),
  z.object({ type: z.literal('load-overlay') }),
  z.object({ type: z.literal('lesson') }),
  z.object({ type: z.literal('taught'), site: siteDescription }),
  z.object({
    type: z.literal('list-shown'),
    html: z.string().max(MAX_REPLY_BYTES),
    url: address,
    account: id.optional(),
  }),
]);
export type PageMessage = z.infer<typeof pageMessage>;

export interface PageAnswer {
  setup?: Setup;
  view?: View;
  lesson?: Lesson;
  /** The background does not know this frame, so the frame must say hello again. */
  unseated?: boolean;
}

export interface TabStatus {
  platform: string;
  name: string;
  arming: Arming;
  verdict?: Verdict;
}

export type { Answer, Fault } from '../../runtime/messaging';

/** What the background says to a content script. */
export type Notice =
  | { type: 'view'; view: View }
  | { type: 'read'; request: HttpRequest }
  | { type: 'withdraw'; serial: number }
  | { type: 'ping' }
  | { type: 'greet' };

/** A page's reply to a withdrawal: the background must learn of a press before it gives the permit away. */
export interface Receipt {
  press?: Press;
  draft?: PageDraft;
}

export type ReadReceipt = HttpReply | { problem: 'network' | 'too-large' };

export type PageMessageOf<Type> = Extract<PageMessage, { type: Type }>;
