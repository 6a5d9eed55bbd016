/* Verdicts and permits are worked out again, and each frame is told what has changed for it. */
import { fingerprint } from '../../core/fingerprint';
import { isSameDraft } from '../../core/identity';
import type { Attempt } from '../../core/model';
import { isOpen } from '../../core/states';
import { isSameAddress, openBlocksFor, settleBlocks } from './blocks';
import type { Checks, GuardEvent } from './events';
import { grantPermit, ownerOf } from './permits';
import { editorsOf, type Frame, type FrameEditor, leadingFrame, pressesOf } from './state';
import type { Turn } from './turn';
import { verdictFor } from './verdict';
import type { Result, View } from './view';
import { isAddedPlatform } from './watching';

/** A frame that has found no control leaves the work to one that has found more. */
function isIdle({ state }: Turn, frame: Frame): boolean {
  const hasControl = frame.editors.some(({ arming }) => arming === 'armed' || arming === 'no-title');
  return !hasControl && leadingFrame(state, frame.tabId) !== frame;
}

/** A site that serves the pressed draft again in its form wants something changed. */
function noteReturnedForm(turn: Turn, { frame, editor }: FrameEditor): void {
  if (!frame.platform.isGeneric || !editor.reported.served || editor.arming === 'update') return;
  for (const { attemptId, answer } of pressesOf(turn.state, frame.tabId)) {
    const attempt = turn.attempt(attemptId);
    const isReturned = attempt && !attempt.asked && answer?.documentId === frame.documentId;
    // A site that only fills in the title, as for the next reply, has returned nothing.
    const isOwnText = editor.reported.served.body || !editor.draft.prefilled;
    if (isReturned && isOwnText && isSameDraft(attempt, editor.draft))
      turn.advance(attemptId, { type: 'asked', for: 'correction' });
  }
}

/** A duplicate that this editor's read did not reach may have been deleted since. */
function verifyDuplicate(turn: Turn, { frame, editor }: FrameEditor): void {
  if (editor.verdict?.kind !== 'duplicate') return;
  const { post } = editor.verdict;
  const isFresh = Math.max(post.listedAt ?? 0, post.appearedAt) >= (editor.checkedAt ?? 0);
  const isOwn = post.source === 'platform' && post.account === ownerOf(frame).account;
  if (isFresh || !isOwn || editor.accountProblem || editor.verifiedPost === post.id) return;
  editor.verifiedPost = post.id;
  turn.emit({ type: 'verify-post', post, tabId: frame.tabId });
}

function judge(turn: Turn, subject: FrameEditor, checks: Checks): void {
  noteReturnedForm(turn, subject);
  subject.editor.verdict = isIdle(turn, subject.frame) ? undefined : verdictFor(turn, subject, checks);
  grantPermit(turn, subject);
  verifyDuplicate(turn, subject);
  openBlocksFor(turn, subject);
}

/**
 * A tab may move on to another site, which is to learn nothing of the post. An article's answer may lie on another
 * host.
 */
function isOfSite({ platform, editorUrl, quiet }: Attempt, frame: Frame, isAnswer: boolean): boolean {
  if (platform === frame.platform.id || frame.url.startsWith(`${editorUrl.split('/', 3).join('/')}/`)) return true;
  return !quiet && (isAnswer || (!frame.platform.isGeneric && !isAddedPlatform(platform)));
}

function resultsFor(turn: Turn, frame: Frame): Result[] {
  const { blocks } = turn.state;
  return pressesOf(turn.state, frame.tabId).flatMap(({ attemptId, dismissed, answer, steps, byWorker }) => {
    const attempt = turn.attempt(attemptId);
    const isAnswer = answer?.documentId === frame.documentId;
    const isFormReply = blocks.some(
      (block) => block.attemptId === attemptId && block.navigates && isSameAddress(block.url, frame.url),
    );
    const hasText = turn.facts.keptTexts?.includes(attempt?.editorId ?? '');
    return attempt && isOfSite(attempt, frame, isAnswer && answer?.isFirst === true)
      ? {
          attempt,
          hasText,
          dismissed,
          steps,
          isAnswer,
          isFormReply: isAnswer && isFormReply && frame.editors.length === 0,
          isUnblocked: isAnswer && byWorker,
        }
      : [];
  });
}

function viewOf(turn: Turn, frame: Frame): Omit<View, 'serial'> {
  const blocks = turn.state.blocks.filter(({ tabId, kind }) => tabId === frame.tabId && kind === 'watched');
  const { id, isGeneric } = frame.platform;
  const isOpenArticle = ({ platform, quiet, state }: Attempt): boolean => platform === id && !quiet && isOpen(state);
  return {
    idle: isIdle(turn, frame),
    editors: frame.editors.map(({ reported, revision, verdict }) => ({ draft: reported, revision, verdict })),
    results: resultsFor(turn, frame),
    recent: [...(turn.facts.shortPosts?.[id] ?? []), ...(isGeneric ? turn.attempts.filter(isOpenArticle) : [])],
    blocked: blocks.flatMap(({ url, via }) => (via ? [url, via] : url)),
  };
}

export function refresh(turn: Turn, { tabId, answerTo }: Extract<GuardEvent, { type: 'refresh' }>): void {
  const { state, facts } = turn;
  const isClaimant = ({ editor }: FrameEditor): number => Number(editor.draft.editorId === state.claimant);
  for (const subject of editorsOf(state, tabId).sort((a, b) => isClaimant(b) - isClaimant(a))) {
    const checks = facts.checks?.[subject.editor.draft.editorId];
    if (checks) judge(turn, subject, checks);
  }
  settleBlocks(turn);
  for (const frame of state.frames) {
    if (tabId !== undefined && frame.tabId !== tabId) continue;
    const view = viewOf(turn, frame);
    const viewed = fingerprint(JSON.stringify(view));
    const isAnswer = frame.tabId === answerTo?.tabId && frame.frameId === answerTo.frameId;
    // The message may have been the last of a page that is gone, and its answer then reaches nobody.
    const isNews = viewed !== frame.viewed && !(isAnswer && answerTo.documentId === frame.documentId);
    if (!isNews && !isAnswer) continue;
    frame.viewed = viewed;
    const to = { tabId: frame.tabId, frameId: frame.frameId };
    const numbered = { ...view, serial: ++state.serial };
    if (isAnswer) turn.emit({ type: 'view', to, view: numbered, isAnswer });
    if (isNews) turn.emit({ type: 'view', to, view: numbered, isAnswer: false });
  }
}
