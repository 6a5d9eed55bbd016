/* Turns a content script's messages into the guard's events. Whatever waits for a page stays outside the lock. */
import { UNKNOWN_ACCOUNT } from '../../core/model';
import { hasAccess } from '../../history/host-access';
import { readShownList } from '../../history/lists/page';
import { guardedPlatform, guardedPlatformAt } from '../../history/platforms';
import { isEditorAddress, platformAt } from '../../platforms/support/lookup';
import { db } from '../../runtime/database';
import { handler, isDiskFull, type Sender } from '../../runtime/messaging';
import type { GuardEvent, PressEvent } from '../model/events';
import {
  type PageAnswer,
  type PageMessage,
  type PageMessageOf,
  type PageText,
  pageMessage,
  type Report,
} from '../model/messages';
import { type FrameId, frameAt } from '../model/state';
import { isAddedPlatform } from '../model/watching';
import { actOnAttempt } from './actions';
import { registerAddedSites } from './added-sites';
import { attemptById } from './attempts';
import { measureBody } from './draft-text';
import { apply, readState, refreshOf } from './guard';
import { keepText } from './kept-text';
import { askAllToLook } from './notify';
import { readPrivateShownList } from './private-reads';
import { notePrivateTab } from './private-session';
import { afterNavigation } from './request-order';
import { setupOf, traitsOf } from './setup';
import { previewList, saveTeaching, teachingFor } from './teaching';
import { mayBeUnheard } from './watching';

const LATE_RECORD_MS = 3_000;

/** A page can change its path, but not the origin that the browser reports for it. */
function isOwnAddress(address: string, senderUrl: string): boolean {
  return address.startsWith('http') && URL.canParse(address) && new URL(address).origin === new URL(senderUrl).origin;
}

async function takeReport(report: Report, from: FrameId, senderUrl: string): Promise<PageAnswer> {
  const { url, documentId, startedAt, restored } = report;
  const state = await readState();
  const before = frameAt(state, from);
  const mayAnswerForm = Boolean(before?.editors.length || before?.wroteAt) || state.forms.length > 0;
  // Chromium reports no navigation that a service worker answers.
  const willBeHeard = import.meta.env.FIREFOX || !report.hasServiceWorker;
  const isFormUnheard = willBeHeard && state.forms.some(({ tabId }) => tabId === from.tabId);
  const mustWait = before?.documentId !== documentId && mayAnswerForm && !restored;
  if (mustWait && !(await afterNavigation(from, startedAt, isFormUnheard))) return {};
  const [platform, editors] = await Promise.all([
    isOwnAddress(url, senderUrl) ? guardedPlatformAt(url).catch(() => platformAt(url)) : undefined,
    Promise.all(
      report.editors.map(async ({ body, ...editor }) => ({
        ...editor,
        measures: body && (await measureBody(body, from)),
      })),
    ),
  ]);
  const setup = platform && setupOf(platform, url, report.account ?? before?.account ?? UNKNOWN_ACCOUNT);
  const place = {
    platform: platform && traitsOf(platform),
    isEditorAddress: Boolean(platform && isEditorAddress(platform, url)),
  };
  const answer = await apply(() => [{ ...report, ...place, from, editors }, refreshOf(from, documentId)]).then(
    (view): PageAnswer => ({ view }),
    (error: unknown): PageAnswer => {
      console.error(error);
      return { fault: isDiskFull(error) ? 'disk-full' : 'internal' };
    },
  );
  return { ...answer, setup: await setup };
}

async function pressOf({ resent, ...press }: PageMessageOf<'press'>, from: FrameId): Promise<PressEvent> {
  const platform = platformAt(press.url);
  const isUnheard =
    !platform.page.isGeneric && mayBeUnheard(isAddedPlatform(platform.id) ? 'scripts' : 'platforms', press.at);
  // While the press could not be recorded, neither could its request.
  const isLate = resent || press.at < Date.now() - LATE_RECORD_MS || isUnheard;
  // Nor does the browser report a request to a host that the user has switched off.
  const unwatched = isLate ? 'restart' : (await hasAccess(platform)) ? undefined : 'permission';
  return { ...press, from, platform: platform.id, unwatched };
}

async function answerOf({ attemptId, url, html }: PageMessageOf<'answer-shown'>, from: FrameId): Promise<GuardEvent[]> {
  const attempt = await attemptById(attemptId);
  const platform = platformAt(url);
  if (attempt?.platform !== platform.id) return [];
  const reading = attempt.quiet
    ? await (await import('./read-thread')).readShortAnswer(platform, attempt, html, url)
    : (await import('../../platforms/support/landing')).readAnswer(html, url, attempt);
  return [{ type: 'answer-read', from, attemptId, url, ...reading }];
}

async function takeList(
  { account = UNKNOWN_ACCOUNT, ...page }: PageMessageOf<'list-shown'>,
  from: FrameId,
  isPrivate: boolean,
): Promise<void> {
  const frame = frameAt(await readState(), from);
  const platform = frame && (await guardedPlatform(frame.platform.id));
  if (platform) await (isPrivate ? readPrivateShownList : readShownList)(platform, account, page);
}

/** A page is given only the texts that were written on its own site. */
async function keptTextOf(attemptId: string, senderUrl: string): Promise<PageText | undefined> {
  const kept = await db.texts.get((await db.attempts.get(attemptId))?.editorId ?? '');
  const isOwn = kept && (isOwnAddress(kept.url, senderUrl) || kept.platform === platformAt(senderUrl).id);
  return isOwn ? kept : undefined;
}

async function take(message: PageMessage, from: FrameId, senderUrl: string, isPrivate: boolean): Promise<PageAnswer> {
  const answer = async (events: () => Promise<GuardEvent[]> | GuardEvent[]): Promise<PageAnswer> => ({
    view: await apply(async () => [...(await events()), refreshOf(from)]),
  });
  const namesPage =
    message.type === 'press' || message.type === 'posted' || message.type === 'keep' || message.type === 'answer-shown';
  if (namesPage && !isOwnAddress(message.url, senderUrl)) return {};
  if (isPrivate) await notePrivateTab(from.tabId);
  switch (message.type) {
    case 'report':
      // In Firefox a closing tab's last report comes from no tab, and would stand for ever.
      return from.tabId < 0 ? {} : takeReport(message, from, senderUrl);
    case 'press':
      return answer(async () => [await pressOf(message, from)]);
    case 'posted':
      return answer(() => [{ ...message, from, platform: platformAt(message.url).id }]);
    case 'keep':
      // Without room on the disk the press says so; the text is only a help.
      await keepText(message, platformAt(message.url).id, from, isPrivate).catch(console.error);
      return {};
    case 'kept-text':
      return { text: await keptTextOf(message.attemptId, senderUrl) };
    case 'answer-shown': {
      const events = await answerOf(message, from);
      return answer(() => events);
    }
    case 'teaching':
      return { teaching: await teachingFor(senderUrl) };
    case 'taught':
      await saveTeaching(senderUrl, message.site);
      await registerAddedSites();
      await askAllToLook();
      return {};
    case 'preview-list':
      return isOwnAddress(message.url, senderUrl) ? { list: await previewList(message.url, from.tabId) } : {};
    case 'list-shown':
      await takeList(message, from, isPrivate);
      return {};
    case 'batch':
      return isOwnAddress(message.url, senderUrl)
        ? { stop: await (await import('./batches')).checkBatch(message, from, isPrivate) }
        : {};
    case 'act':
      await actOnAttempt(message.attemptId, message.action, from.tabId);
      return {};
    case 'bypass':
      await apply(() => [{ ...message, from }]);
      return {};
    default:
      return answer(() => [{ ...message, from }]);
  }
}

export const pageHandlers = {
  page: handler(pageMessage, (message, sender: Sender) => {
    // Chrome gives a page that has just been left another frame id, under which its editor would stand for ever.
    const { documentLifecycle } = sender as { documentLifecycle?: string };
    if (message.type === 'report' && (documentLifecycle === 'cached' || documentLifecycle === 'pending_deletion'))
      return {};
    // Chrome keeps a frame's first address, `about:blank`, if the outer page's guard looked into it that early.
    const url = (sender.url === 'about:blank' ? (sender as { origin?: string }).origin : sender.url) ?? '';
    return take(
      message,
      { tabId: sender.tab?.id ?? -1, frameId: sender.frameId ?? 0 },
      url,
      sender.tab?.incognito === true,
    );
  }),
};
