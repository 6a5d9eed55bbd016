import browser from 'webextension-polyfill';
import { UNKNOWN_ACCOUNT } from '../../core/model';
import { hasAccess } from '../../history/host-access';
import { readShownList } from '../../history/lists/page';
import { guardedPlatform } from '../../history/platforms';
import type { Platform } from '../../platforms/support/platform';
import { db } from '../../runtime/database';
import type { PageAnswer, PageMessage, PageMessageOf } from '../model/messages';
import { awaitsUser, readPageMessage } from '../model/refusal';
import { actOnAttempt } from './actions';
import { dispatch } from './attempts';
import { sync } from './draft-sync';
import { measureBody } from './draft-text';
import { lowerFence } from './fence';
import { hello } from './greeting';
import { afterNavigation } from './request-order';
import { type Frame, type Room, readRoom, type Seat, seatAt, withRoom } from './seats';
import { noteStop } from './stops';
import { lessonFor, saveLesson } from './teaching';
import { answerView, recordPress } from './views';

const LATE_RECORD_MS = 3_000;

async function press(room: Room, seat: Seat, platform: Platform, message: PageMessageOf<'press'>): Promise<void> {
  const [isWatched] = await Promise.all([hasAccess(platform), recordPress(room, seat, message)]);
  // While the press could not be recorded, neither could its request.
  const isLate = message.resent || message.at < Date.now() - LATE_RECORD_MS;
  // Nor does the browser report a request to a host that the user has switched off.
  if (isLate || !isWatched)
    await dispatch(message.permit, { type: 'unwatched', why: isLate ? 'restart' : 'permission' });
}

async function changeSeat(room: Room, seat: Seat, platform: Platform, message: PageMessage): Promise<PageAnswer> {
  const tab = room.tabs[seat.tabId];
  switch (message.type) {
    case 'sync':
      return sync(room, seat, platform, message);
    case 'press':
      await press(room, seat, platform, message);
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
  if (message.type === 'hello') {
    const replacesEditor = message.newDocument && seatAt(await readRoom(), frame.tabId, frame.frameId)?.draft;
    if (replacesEditor) await afterNavigation(frame, message.startedAt);
    return withRoom((room) => hello(room, frame, message));
  }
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
