import browser from 'webextension-polyfill';
import { isSameDraft } from '../core/identity';
import type { PageAnswer, PageMessage } from '../core/messages';
import { type Draft, UNKNOWN_ACCOUNT } from '../core/model';
import { awaitsUser, readPageMessage } from '../core/refusal';
import { isOpen } from '../core/states';
import { isEditorAddress } from '../platforms/support/lookup';
import type { Platform } from '../platforms/support/platform';
import { actOnAttempt } from './actions';
import { dispatch } from './attempts';
import { announceChange } from './changes';
import { db, readSettings } from './database';
import { measureBody, withBody } from './draft-text';
import { lowerFence } from './fence';
import { checkList, verifyDuplicate } from './list-check';
import { readShownList } from './list-page';
import { guardedPlatform, guardedPlatformAt } from './platforms';
import { leaveSeat, type Room, type Seat, seatAt, withRoom } from './seats';
import { noteStop } from './stops';
import { lessonFor, saveLesson } from './teaching';
import { answerView, dropLostSeats, recordPress, rivalsOf, withdrawPermit } from './views';

type Message<Type> = Extract<PageMessage, { type: Type }>;

export interface Frame {
  tabId: number;
  frameId: number;
  /** As the browser reports it, which a page cannot forge. */
  url: string;
}

/** Redirects after a publish come quickly; later pages have nothing to do with it. */
const RESULT_FOLLOWS_MS = 10_000;

/** A change of address is a signal to read, and the result follows the tab to the page that it lands on. */
async function followTab(room: Room, frame: Frame, platform: Platform, hello: Message<'hello'>): Promise<void> {
  const tab = room.tabs[frame.tabId];
  if (!tab || (frame.frameId !== 0 && frame.frameId !== tab.frameId)) return;
  const attempt = await db.attempts.get(tab.attemptId);
  if (!attempt) return;
  const isEditor = platform.page.isGeneric ? hello.url === attempt.editorUrl : isEditorAddress(platform, hello.url);
  const { fence } = tab;
  const cannotRepeat = fence?.navigates ? fence.shared && hello.url !== fence.url : !isEditor;
  if (hello.newDocument && cannotRepeat) await lowerFence(frame.tabId, tab);

  if (!isOpen(attempt.state)) tab.dismissed ||= attempt.changedAt < Date.now() - RESULT_FOLLOWS_MS;
  // An editor's address also changes when it saves a draft.
  else if (attempt.request || !isEditor) await dispatch(attempt.id, { type: 'left', landingUrl: hello.url });
}

async function hello(room: Room, frame: Frame, message: Message<'hello'>): Promise<PageAnswer> {
  // A page can change its path, but not its origin.
  const isOwnAddress = URL.canParse(message.url) && new URL(message.url).origin === new URL(frame.url).origin;
  const platform = isOwnAddress && message.url.startsWith('http') ? await guardedPlatformAt(message.url) : undefined;
  const before = seatAt(room, frame.tabId, frame.frameId);
  const keepsSeat = before && before.platform === platform?.id && !message.newDocument;
  if (before && !keepsSeat) leaveSeat(room, before);
  if (!platform) return {};
  if (!keepsSeat) {
    room.seats.push({
      tabId: frame.tabId,
      frameId: frame.frameId,
      platform: platform.id,
      account: UNKNOWN_ACCOUNT,
      url: message.url,
      arming: 'not-editor',
    });
  }
  if (frame.frameId === 0) await dropLostSeats(room, frame.tabId, seatAt(room, frame.tabId, 0));
  await followTab(room, frame, platform, message);
  const passive = platform.passive === true;
  const contract = !passive || (await readSettings()).contractOnPassive;
  return { setup: { name: platform.name, page: platform.page, passive, contract } };
}

/** Stops showing the tab's result once the editor is about another post. */
async function dropStaleResult(room: Room, seat: Seat, draft: Draft): Promise<void> {
  const tab = room.tabs[seat.tabId];
  const attempt = tab && !tab.dismissed && (await db.attempts.get(tab.attemptId));
  if (!tab || !attempt) return;
  const needsFixing = isOpen(attempt.state) || attempt.state === 'failed';
  if (needsFixing && isSameDraft(attempt, draft)) return;
  // The page around an editor's frame can report the pressed title only after the press.
  const isNewTitle = ![seat.draft?.title, attempt.title, ''].includes(draft.title);
  const retitled = seat.draft?.editorId === draft.editorId && isNewTitle;
  const isAbout = draft.editorId === attempt.editorId || tab.formLanding || seat.frameId !== tab.frameId;
  tab.dismissed = !isAbout || (retitled && seat.arming !== 'update');
}

async function sync(room: Room, seat: Seat, platform: Platform, message: Message<'sync'>): Promise<PageAnswer> {
  const { account, arming, url } = message;
  // A preview or a failed check serves the user's own title again.
  const prefilled = message.draft?.prefilled && !room.typedTitles[seat.tabId];
  const draft = message.draft && withBody({ ...message.draft, prefilled }, seat.measures);
  const isNewEditor = draft?.editorId !== seat.draft?.editorId || (account !== undefined && account !== seat.account);
  const affectsOtherFrames = seat.arming !== arming;
  Object.assign(seat, { arming, url, revision: message.revision, account: account ?? seat.account });
  if (draft) await dropStaleResult(room, seat, draft);
  seat.draft = draft;
  if (isNewEditor) seat.override = undefined;
  if (draft) checkList(platform, seat, isNewEditor, account);
  if (message.claim) for (const rival of rivalsOf(room, seat)) await withdrawPermit(room, rival);

  const view = await answerView(room, seat);
  if (view.verdict?.kind === 'duplicate') verifyDuplicate(platform, seat, view.verdict.post);
  if (affectsOtherFrames) announceChange();
  return { view };
}

async function changeSeat(room: Room, seat: Seat, platform: Platform, message: PageMessage): Promise<PageAnswer> {
  const tab = room.tabs[seat.tabId];
  switch (message.type) {
    case 'sync':
      return sync(room, seat, platform, message);
    case 'press':
      await recordPress(room, seat, message);
      break;
    case 'quiet':
      if (tab?.attemptId === message.attemptId)
        await dispatch(message.attemptId, { type: platform.requestUnseen ? 'left' : 'quiet' });
      break;
    case 'stopped':
    case 'override':
      await noteStop(room, seat, message.type === 'override');
      break;
    case 'page-said': {
      const meaning = readPageMessage(message.text) ?? (message.refusal ? 'refusal' : undefined);
      const event = { type: 'page-error', text: message.text, refusal: meaning === 'refusal' } as const;
      if (tab && meaning) await dispatch(tab.attemptId, event);
      break;
    }
    case 'dialog': {
      const attempt = tab && (await db.attempts.get(tab.attemptId));
      if (attempt && awaitsUser(attempt, message)) await lowerFence(seat.tabId, tab);
      break;
    }
    case 'dismiss':
      if (tab) tab.dismissed = true;
      break;
    case 'restored':
      if (tab?.fence?.shared) await lowerFence(seat.tabId, tab);
      if (tab && (await db.attempts.get(tab.attemptId))?.post) tab.dismissed = true;
      break;
  }
  return { view: await answerView(room, seat) };
}

/** Handles a content script's message. Slow work stays outside the room, so that it never holds up a verdict. */
export async function handlePageMessage(message: PageMessage, frame: Frame): Promise<PageAnswer> {
  if (message.type === 'hello') return withRoom((room) => hello(room, frame, message));
  if (message.type === 'load-overlay') {
    const target = { tabId: frame.tabId, frameIds: [frame.frameId] };
    await browser.scripting.executeScript({ target, files: ['/overlay.js'], injectImmediately: true });
    return {};
  }
  if (message.type === 'lesson') return { lesson: await lessonFor(frame.url) };
  if (message.type === 'taught') {
    await saveLesson(frame.url, message.site);
    return {};
  }
  if (message.type === 'bypass') {
    await withRoom((room) => lowerFence(frame.tabId, room.tabs[frame.tabId]));
    return {};
  }
  if (message.type === 'act') {
    await actOnAttempt(message.attemptId, message.action);
    return {};
  }
  const measures = message.type === 'sync' && message.body && (await measureBody(message.body, frame));
  const seated = await withRoom(async (room) => {
    const seat = seatAt(room, frame.tabId, frame.frameId);
    const platform = seat && (await guardedPlatform(seat.platform));
    if (!seat || !platform) return undefined;
    if (measures) seat.measures = measures;
    return { platform, answer: message.type === 'list-shown' ? {} : await changeSeat(room, seat, platform, message) };
  });
  if (seated && message.type === 'list-shown') {
    await readShownList(seated.platform, message.account ?? UNKNOWN_ACCOUNT, message.html, message.url);
  }
  return seated?.answer ?? { unseated: true };
}
