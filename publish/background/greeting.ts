import { storedAddress } from '../../core/address';
import { DEFAULT_SETTINGS, UNKNOWN_ACCOUNT } from '../../core/model';
import { isOpen } from '../../core/states';
import { guardedPlatformAt } from '../../history/platforms';
import { isEditorAddress, platformAt } from '../../platforms/support/lookup';
import type { Platform } from '../../platforms/support/platform';
import { db, readSettings } from '../../runtime/database';
import type { PageAnswer, PageMessageOf } from '../model/messages';
import { dispatch } from './attempts';
import { lowerFence } from './fence';
import { type Frame, leaveSeat, type Room, seatAt } from './seats';
import { dropLostSeats } from './views';

/** Redirects after a publish come quickly; later pages have nothing to do with it. */
const RESULT_FOLLOWS_MS = 10_000;

/** A change of address is a signal to read, and the result follows the tab to the page that it lands on. */
async function followTab(room: Room, frame: Frame, platform: Platform, hello: PageMessageOf<'hello'>): Promise<void> {
  const tab = room.tabs[frame.tabId];
  if (!tab || (frame.frameId !== 0 && frame.frameId !== tab.frameId)) return;
  const attempt = await db.attempts.get(tab.attemptId);
  if (!attempt) return;
  const isEditor = platform.page.isGeneric
    ? storedAddress(hello.url) === attempt.editorUrl
    : isEditorAddress(platform, hello.url);
  const { fence } = tab;
  const cannotRepeat = fence?.navigates ? fence.shared && hello.url !== fence.url : !isEditor;
  if (hello.newDocument && cannotRepeat) await lowerFence(frame.tabId, tab);

  if (!isOpen(attempt.state)) tab.dismissed ||= attempt.changedAt < Date.now() - RESULT_FOLLOWS_MS;
  // An editor's address also changes when it saves a draft.
  else if (attempt.request || !isEditor) await dispatch(attempt.id, { type: 'left', landingUrl: hello.url });
}

/** With a broken database the page must still learn where its editor is, or it could not say that the guard is down. */
function platformOf(address: string): Promise<Platform | undefined> {
  return guardedPlatformAt(address).catch(() => platformAt(address));
}

export async function hello(room: Room, frame: Frame, message: PageMessageOf<'hello'>): Promise<PageAnswer> {
  // A page can change its path, but not its origin.
  const isOwnAddress = URL.canParse(message.url) && new URL(message.url).origin === new URL(frame.url).origin;
  const platform = isOwnAddress && message.url.startsWith('http') ? await platformOf(message.url) : undefined;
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
  await followTab(room, frame, platform, message).catch(console.error);
  const passive = platform.passive === true;
  const contract = !passive || (await readSettings().catch(() => DEFAULT_SETTINGS)).contractOnPassive;
  return { setup: { name: platform.name, page: platform.page, passive, contract } };
}
