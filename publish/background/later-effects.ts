/* The effects that wait for a page or a platform. They run outside the guard's lock, and answer with events. */
import { checkPost } from '../../history/check-post';
import type { GuardEvent, LaterEffect } from '../model/events';
import type { Receipt } from '../model/messages';
import { type Frame, type FrameId, frameAt } from '../model/state';
import { apply, refreshAll } from './guard';
import { loadGuardIn } from './guard-script';
import { checkList } from './list-check';
import { notify } from './notify';
import { isPrivateTab } from './private-session';
import { replaceErrorPage, showStopped } from './stopped-page';

/** A frozen tab cannot be clicked, and handles the recall before any click once it thaws. */
const RECEIPT_TIMEOUT_MS = 1_000;

async function recall({
  to: from,
  documentId,
  editorId,
  serial,
}: Extract<LaterEffect, { type: 'recall' }>): Promise<void> {
  const receipt = await notify<Receipt>(from, { type: 'recall', editorId, serial }, RECEIPT_TIMEOUT_MS);
  await apply((state): GuardEvent[] => {
    const { press, draft } = typeof receipt === 'string' ? ({} as Partial<Receipt>) : receipt;
    const platform = frameAt(state, from)?.platform.id;
    const pressed: GuardEvent[] = press && platform ? [{ ...press, type: 'press', from, platform }] : [];
    const end: GuardEvent =
      receipt === 'gone' ? { type: 'frame-gone', from, documentId } : { type: 'recalled', editorId, draft };
    return [...pressed, end, { type: 'refresh' }];
  });
}

/** Forgets a frame that no longer answers. */
async function ping(from: FrameId, documentId: string): Promise<void> {
  if ((await notify(from, { type: 'ping' }, RECEIPT_TIMEOUT_MS)) !== 'gone') return;
  await apply(() => [
    { type: 'frame-gone', from, documentId },
    { type: 'refresh', tabId: from.tabId },
  ]);
}

async function checkDocument({
  to: from,
  documentId,
  replaced,
}: Extract<LaterEffect, { type: 'check-document' }>): Promise<void> {
  const receipt = await notify<Receipt>(from, { type: 'ping' }, RECEIPT_TIMEOUT_MS);
  if (typeof receipt === 'string' || receipt.documentId !== replaced) return;
  await apply(() => [{ type: 'frame-gone', from, documentId }]);
  await notify(from, { type: 'look' }, RECEIPT_TIMEOUT_MS);
}

export async function pingAll(frames: Frame[]): Promise<void> {
  await Promise.all(frames.map((frame) => ping(frame, frame.documentId)));
}

export async function doLater(effect: LaterEffect): Promise<void> {
  switch (effect.type) {
    case 'view':
      return void notify(effect.to, { type: 'view', view: effect.view }, RECEIPT_TIMEOUT_MS);
    case 'recall':
      return recall(effect);
    case 'ping':
      return ping(effect.to, effect.documentId);
    case 'check-document':
      return checkDocument(effect);
    case 'check-list':
      return checkList(effect);
    case 'verify-post':
      // That would be a read with the normal window's cookies.
      return (await isPrivateTab(effect.tabId)) ? undefined : void (await checkPost(effect.post));
    case 'load-guard':
      return loadGuardIn(effect.tabId);
    case 'show-stopped':
      return showStopped(effect.tabId, effect.attemptId);
    case 'replace-error-page':
      return replaceErrorPage(effect.tabId, effect.attemptId, effect.url);
    case 'refresh-all':
      return refreshAll();
  }
}
