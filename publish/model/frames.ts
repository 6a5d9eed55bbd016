/* Frames and their editors come and go, and the tab's presses follow them. */

import { isSameDraft } from '../../core/identity';
import { type Attempt, type ReadProblem, UNKNOWN_ACCOUNT } from '../../core/model';
import { isOpen } from '../../core/states';
import { openBlocksBehind } from './blocks';
import { toDraft } from './drafts';
import type { ReportEvent } from './events';
import { recallRivals } from './permits';
import { adoptWaiting } from './requests';
import { type EditorState, editorById, type Frame, frameAt, pressesOf, type TabPress } from './state';
import type { Turn } from './turn';

/** Redirects after a publish come quickly; later pages have nothing to do with it. */
export const ANSWER_MS = 10_000;
/** The document that answers a form begins within this of the form's leaving. */
const REPLY_START_MS = 200;
/** How long a press waits for the list before it goes through as not checked. */
const CHECK_WAIT_MS = 5_000;
/** An editor left open reads the list again after this long, when the user comes back to it. */
const CHECK_AGAIN_MS = 300_000;

export function removeFrame(turn: Turn, frame: Frame): void {
  for (const { draft } of frame.editors) adoptWaiting(turn, draft.editorId);
  if (frame.editors.some(({ permit }) => permit)) turn.emit({ type: 'refresh-all' });
  turn.state.frames = turn.state.frames.filter((other) => other !== frame);
}

export function closeTab(turn: Turn, tabId: number): void {
  const { state } = turn;
  for (const frame of state.frames) if (frame.tabId === tabId) removeFrame(turn, frame);
  for (const { attemptId } of pressesOf(state, tabId)) turn.advance(attemptId, { type: 'left' });
  state.presses = state.presses.filter((press) => press.tabId !== tabId);
  state.blocks = state.blocks.filter((block) => block.tabId !== tabId);
}

/** Drops even what outlives a tab. */
export function forgetTabs(turn: Turn, tabIds: number[]): void {
  const { state } = turn;
  for (const tabId of tabIds) closeTab(turn, tabId);
  const isKept = ({ tabId }: { tabId: number }): boolean => !tabIds.includes(tabId);
  state.requests = state.requests.filter(isKept);
  state.forms = state.forms.filter(isKept);
  state.titles = state.titles.filter(isKept);
}

/** A change of address is a signal to read, and the result follows the tab to the page that it lands on. */
function followTab(turn: Turn, press: TabPress, attempt: Attempt, frame: Frame, report: ReportEvent): void {
  const { now } = turn;
  if (!isOpen(attempt.state)) press.dismissed ||= attempt.changedAt < now - ANSWER_MS;
  if (report.restored && attempt.post) press.dismissed = true;
  const isEditor = frame.platform.isGeneric ? frame.documentId === press.documentId : report.isEditorAddress;
  // An editor's address also changes when it saves a draft, and as it sends a form, whose answer is another document.
  const isSender = !frame.platform.isGeneric && press.byForm && frame.documentId === press.documentId;
  if (isEditor && (!attempt.request || isSender)) return;
  if (!press.hasLeft) turn.advance(attempt.id, { type: 'left' });
  press.hasLeft = true;
  const { documentId } = frame;
  const { at = now } = press.answer ?? {};
  const isFirst = !press.answer || (press.answer.isFirst && press.answer.documentId === documentId);
  if (!report.restored && Math.abs(now - at) < ANSWER_MS) press.answer = { documentId, at, isFirst };
}

/** Stops showing a result once the page's editors are about other posts. */
function dismissIfStale(press: TabPress, attempt: Attempt, frame: Frame, before: EditorState[]): void {
  if (attempt.quiet) return;
  const needsFixing = isOpen(attempt.state) || attempt.state === 'failed';
  if (frame.editors.length === 0 || (needsFixing && frame.editors.some(({ draft }) => isSameDraft(attempt, draft))))
    return;
  const own = frame.editors.find(({ draft }) => draft.editorId === attempt.editorId);
  const isReply = press.byForm && press.answer?.isFirst && press.answer.documentId === frame.documentId;
  const isAbout = own || frame.frameId !== press.frameId || isReply;
  const isRetitled = (own ? [own] : frame.editors).some(({ draft, arming }) => {
    const was = before.find((each) => each.draft.editorId === draft.editorId)?.draft;
    // The page around an editor's frame can report the pressed title only after the press.
    return was && arming !== 'update' && ![was.title, attempt.title, ''].includes(draft.title);
  });
  press.dismissed ||= !isAbout || isRetitled;
}

function takeEditor(turn: Turn, frame: Frame, shown: ReportEvent['editors'][number], account?: string): EditorState {
  const { now, state } = turn;
  const { editorId } = shown.draft;
  const known = frame.editors.find(({ draft }) => draft.editorId === editorId);
  const { arming, revision, draft: reported, measures = known?.measures } = shown;
  const draft = toDraft(state, frame.platform.id, reported, measures);
  const editor: EditorState = { saveAddresses: [], ...known, arming, revision, reported, measures, draft };
  const isNew = !known || (account !== undefined && account !== frame.account);
  if (isNew) editor.override = undefined;
  if (isNew || Math.abs(now - (editor.checkedAt ?? 0)) >= CHECK_AGAIN_MS) {
    editor.checkedAt = now;
    if (isNew && frame.platform.list === 'fetched') editor.checkingUntil = now + CHECK_WAIT_MS;
    turn.emit({ type: 'check-list', platform: frame.platform.id, tabId: frame.tabId, editorId, account });
  }
  return editor;
}

function enterFrame(turn: Turn, { from, documentId, url }: ReportEvent, platform: Frame['platform']): Frame {
  const { state } = turn;
  const before = frameAt(state, from);
  if (before?.documentId === documentId && before.platform.id === platform.id)
    return Object.assign(before, { platform });
  if (before) removeFrame(turn, before);
  // The frames of the page before went with it, unless this is the same page after an update.
  const inner = from.frameId === 0 ? state.frames.filter(({ tabId }) => tabId === from.tabId) : [];
  for (const { tabId, frameId, documentId: id } of inner)
    turn.emit({ type: 'ping', to: { tabId, frameId }, documentId: id });
  const replaced = before?.documentId === documentId ? before.replaced : before?.documentId;
  const frame = { ...from, documentId, replaced, url, platform, account: UNKNOWN_ACCOUNT, editors: [] };
  state.frames.push(frame);
  return frame;
}

/** Takes a frame as it stands. The first report of a document is like any other. */
export function takeReport(turn: Turn, report: ReportEvent): void {
  const { state } = turn;
  const { from, platform, account } = report;
  const before = frameAt(state, from);
  if (before?.replaced === report.documentId) {
    // Reports can overtake each other, so either document may be the one that is gone.
    turn.emit({ type: 'check-document', to: from, documentId: before.documentId, replaced: report.documentId });
    return;
  }
  if (!platform) {
    if (before) removeFrame(turn, before);
    if (from.frameId === 0) state.blocks = state.blocks.filter(({ tabId }) => tabId !== from.tabId);
    return;
  }
  const isNewDocument = before?.documentId !== report.documentId;
  const hasMoved = isNewDocument || before?.url !== report.url;
  // A form whose request was lost with a worker must not be taken for one that a later page sends.
  if (isNewDocument && from.frameId === 0)
    state.forms = state.forms.filter(
      ({ tabId, leftAt }) => tabId !== from.tabId || leftAt > report.startedAt - REPLY_START_MS,
    );
  const frame = enterFrame(turn, report, platform);
  const { editors: earlier } = frame;
  const isKept = ({ draft }: EditorState): boolean =>
    report.editors.some((each) => each.draft.editorId === draft.editorId);
  for (const gone of earlier.filter((editor) => !isKept(editor))) {
    adoptWaiting(turn, gone.draft.editorId);
    if (gone.permit) turn.emit({ type: 'refresh-all' });
  }
  frame.editors = report.editors.map((shown) => takeEditor(turn, frame, shown, account));
  Object.assign(frame, {
    url: report.url,
    account: account ?? frame.account,
    hasServiceWorker: report.hasServiceWorker,
  });
  if (report.isWriting) frame.wroteAt = turn.now;

  for (const press of pressesOf(state, from.tabId)) {
    const attempt = turn.attempt(press.attemptId);
    const isOwnFrame = from.frameId === 0 || from.frameId === press.frameId;
    // A short post can be told before its page's first report.
    const isLateReport = isNewDocument && press.documentId === report.documentId;
    if (attempt && hasMoved && isOwnFrame && !isLateReport) followTab(turn, press, attempt, frame, report);
    if (attempt) dismissIfStale(press, attempt, frame, earlier);
  }
  if (isNewDocument) openBlocksBehind(turn, report);
  const claimed = frame.editors.find(({ draft }) => draft.editorId === report.claim);
  if (claimed) recallRivals(turn, { frame, editor: claimed });
}

export function takeAccount(turn: Turn, editorId: string, account: string): void {
  const found = editorById(turn.state, editorId);
  if (found) found.frame.account = account;
}

export function takeListCheck(turn: Turn, editorId: string, accountProblem: ReadProblem | undefined): void {
  const found = editorById(turn.state, editorId);
  if (found) Object.assign(found.editor, { accountProblem, checkingUntil: undefined });
}
