/* What was pressed is kept until its post is confirmed or ends normally, and otherwise for a week. */
import type { AnyNode } from 'domhandler';
import browser from 'webextension-polyfill';
import { storedAddress } from '../../core/address';
import type { Attempt, KeptText } from '../../core/model';
import { isLost, isOpen, wentThrough } from '../../core/states';
import { announceChange } from '../../runtime/changes';
import { db } from '../../runtime/database';
import type { Job } from '../../runtime/jobs';
import { isOtherText, toDraftText } from '../model/letters';
import type { PageMessageOf } from '../model/messages';
import type { FrameId } from '../model/state';
import { askEditor } from './draft-text';
import { readState } from './guard';
import { loadGuardIn } from './guard-script';
import { notify } from './notify';
import { openFor } from './opening';

const WEEK = 7 * 86_400_000;
/** A press that has sent nothing may still send, as after an upload. */
const LATE_SEND_MS = 120_000;
const LOAD_MS = 20_000;
const ASK_MS = 500;

/** A private window's text is needed to read its post back. It is never written down, nor offered. */
const privateTexts = new Map<string, KeptText>();

const BLOCK = /^(?:p|div|br|li|h[1-6]|pre|blockquote|tr)$/;

function linesOf(node: AnyNode): string {
  if (node.type === 'text') return node.data;
  const inner = 'children' in node ? node.children.map(linesOf).join('') : '';
  return 'name' in node && BLOCK.test(node.name) && !inner.endsWith('\n') ? `${inner}\n` : inner;
}

export async function keepText(
  { editorId, attemptId, url, text: given, editor }: PageMessageOf<'keep'>,
  platform: string,
  from: FrameId,
  isPrivate: boolean,
): Promise<void> {
  const [source] = await askEditor(editor, from);
  const html = editor === 'blocks' ? source || given.html : given.html;
  const text = html
    ? linesOf((await import('../../platforms/support/html')).parseHtml(html)).trim()
    : source || given.text;
  const kept = { ...given, text, html, editorId, attemptId, platform, url: storedAddress(url), at: Date.now() };
  if (isPrivate) return void privateTexts.set(editorId, kept);
  await db.transaction('rw', db.texts, db.attempts, async () => {
    for (const old of await db.texts.where('platform').equals(platform).toArray()) {
      const wasLost = isLost((await db.attempts.get(old.attemptId))?.state);
      const isCorrected = !isOtherText(toDraftText(kept.title, [text]), toDraftText(old.title, [old.text]));
      if (wasLost && isCorrected) await db.texts.delete(old.editorId);
    }
    await db.texts.put(kept);
  });
  announceChange();
}

export async function textToRead({ editorId }: Attempt): Promise<KeptText | undefined> {
  return privateTexts.get(editorId) ?? db.texts.get(editorId);
}

function keptUntil({ at }: KeptText, attempt: Attempt | undefined): number {
  if (!attempt || attempt.state === 'not-sent') return at + LATE_SEND_MS;
  const { state, acknowledged, nextReadAt } = attempt;
  if (state === 'sent') return nextReadAt ? at + WEEK : 0;
  return wentThrough(state) || (acknowledged && !isOpen(state)) ? 0 : at + WEEK;
}

export async function keptTextJobs(): Promise<Job[]> {
  const { presses } = await readState();
  for (const [editorId, { attemptId }] of privateTexts)
    if (!presses.some((press) => press.attemptId === attemptId)) privateTexts.delete(editorId);
  const texts = await db.texts.toArray();
  const attempts = await db.attempts.bulkGet(texts.map(({ attemptId }) => attemptId));
  return texts.map((text, at) => ({
    key: `forget text ${text.editorId}`,
    dueAt: keptUntil(text, attempts[at]),
    // The editor may have been pressed again meanwhile.
    run: () =>
      db.texts
        .where('editorId')
        .equals(text.editorId)
        .and(({ attemptId }) => attemptId === text.attemptId)
        .delete(),
  }));
}

/** Fills the text into its page: in this tab, in one that shows its address, or in a new one. */
export async function putTextBack(attempt: Attempt, fromTabId?: number): Promise<void> {
  const kept = await db.texts.get(attempt.editorId);
  if (!kept) return;
  const { title, text, html, name, url } = kept;
  const offer = (to: FrameId, waits: boolean): Promise<unknown> =>
    notify(to, { type: 'put-back', origin: new URL(url).origin, text: { title, text, html, name }, waits }, ASK_MS * 4);
  const frames = (await readState()).frames.filter(({ platform }) => platform.id === kept.platform);
  for (const frame of frames.filter((each) => each.tabId === fromTabId || storedAddress(each.url) === url)) {
    if ((await offer(frame, false)) === true) return void (await browser.tabs.update(frame.tabId, { active: true }));
  }
  const { id: tabId = -1 } = (await openFor(attempt, url, fromTabId)) ?? {};
  // The page may first be a sign-in, or have no guard yet.
  for (const end = Date.now() + LOAD_MS; Date.now() < end; await new Promise((go) => setTimeout(go, ASK_MS))) {
    await loadGuardIn(tabId);
    if ((await offer({ tabId, frameId: 0 }, true)) === true) return;
  }
}
