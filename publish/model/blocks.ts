/* Which publish addresses are closed to which tabs. */
import type { Attempt } from '../../core/model';
import { isOpen } from '../../core/states';
import type { BrowserRequest, ReportEvent } from './events';
import { isRefused } from './replies';
import type { Block, FrameEditor } from './state';
import type { Turn } from './turn';
import { WATCH_MS } from './watching';

const MAX_TAB_BLOCKS = 5;

/** Queries are left aside: signatures and nonces make them differ. */
export function isSameAddress(a: string, b: string): boolean {
  return a.split(/[?#]/)[0] === b.split(/[?#]/)[0];
}

export function blockOn(
  { state }: Turn,
  { tabId, url, navigates }: Omit<BrowserRequest, 'id' | 'frameId'>,
): Block | undefined {
  return state.blocks.find(
    (block) => block.tabId === tabId && block.navigates === navigates && isSameAddress(block.url, url),
  );
}

export function removeBlocks({ state }: Turn, isOver: (block: Block) => boolean): void {
  state.blocks = state.blocks.filter((block) => !isOver(block));
}

export function addBlock(turn: Turn, block: Block): void {
  const older = turn.state.blocks.filter(({ tabId }) => tabId === block.tabId).slice(0, 1 - MAX_TAB_BLOCKS);
  const same = blockOn(turn, block);
  removeBlocks(turn, (each) => each === same || older.includes(each));
  turn.state.blocks.push(block);
}

/** Whether the attempt's own request may be sent once more. */
export function mayBeSentAgain({ state, superseded }: Attempt): boolean {
  return !superseded && (state === 'released' || state === 'failed' || state === 'not-sent');
}

export function settleBlocks(turn: Turn): void {
  removeBlocks(turn, ({ attemptId, navigates, kind, tabId, url }) => {
    const attempt = turn.attempt(attemptId);
    // Long after its tab has left the reply, a form is not worth keeping the worker up for.
    const isShown = turn.state.frames.some((frame) => frame.tabId === tabId && isSameAddress(frame.url, url));
    const isOld = attempt && !isOpen(attempt.state) && turn.now - attempt.changedAt > WATCH_MS;
    if (kind === 'watched' && isOld && !isShown) return true;
    // A page may answer a refusal by renewing its token and sending the post again.
    return !attempt || (!navigates && isRefused(attempt.reply));
  });
  for (const block of turn.state.blocks) {
    const attempt = turn.attempt(block.attemptId);
    block.isActive = !block.isLent && !(block.navigates && attempt && mayBeSentAgain(attempt));
  }
}

/** The browser cannot tell F5 from a form that the user fills in, so the page asks before it sends one. */
export function lendBlocks({ state }: Turn, tabId: number, address?: string): void {
  for (const block of state.blocks) {
    const isAsked = [block.url, block.via].some((each) => each && address && isSameAddress(each, address));
    if (block.tabId === tabId && block.kind === 'watched') block.isLent = isAsked;
  }
}

/** An editor that may publish or save must never find its address closed. */
export function openBlocksFor(turn: Turn, { frame, editor: { draft, verdict } }: FrameEditor): void {
  removeBlocks(turn, ({ tabId, kind, attemptId }) => {
    const attempt = turn.attempt(attemptId);
    if (tabId !== frame.tabId || kind === 'watched' || !verdict) return false;
    const isPressedOne = draft.editorId === attempt?.editorId;
    if (kind === 'shared') return !isPressedOne;
    // An editor that only emptied itself may still have a repeat of its own on the way.
    const isEmptied = isPressedOne && !draft.title && !draft.body && Boolean(attempt?.post);
    return verdict.kind === 'update' || (verdict.kind === 'ready' && !isEmptied);
  });
}

/** A new document cannot repeat what the one before it sent, unless it is that form's reply or another editor. */
export function openBlocksBehind(turn: Turn, { from, url, isEditorAddress, restored }: ReportEvent): void {
  lendBlocks(turn, from.tabId);
  removeBlocks(turn, (block) => {
    const press = turn.state.presses.find(({ attemptId }) => attemptId === block.attemptId);
    const isOwnFrame = block.tabId === from.tabId && (from.frameId === 0 || from.frameId === press?.frameId);
    if (!isOwnFrame || block.kind === 'watched') return false;
    return block.navigates ? block.kind === 'shared' && (restored || url !== block.url) : !isEditorAddress;
  });
}

/** A restored tab can still hold the posted form, one F5 away from sending it again. */
export function restoreBlocks(
  turn: Turn,
  tabs: { id: number; url: string; storedUrl: string }[],
  recent: Attempt[],
): void {
  for (const { id: tabId, url, storedUrl } of tabs) {
    const attempt = recent.findLast(({ request, state }) => request?.url === storedUrl && state !== 'failed');
    if (!attempt) continue;
    turn.state.presses.push({ tabId, frameId: 0, attemptId: attempt.id, steps: [], writes: [] });
    addBlock(turn, { tabId, attemptId: attempt.id, url, navigates: true, kind: 'shared' });
  }
}
