import type { Attempt } from '../../core/model';
import { isSameDraft, isSameOwner } from '../../history/identity';
import { guardedPlatform } from '../../history/platforms';
import { db } from '../../runtime/database';
import type { Press, Receipt } from '../model/messages';
import type { View } from '../model/view';
import { openAttempts, startAttempt } from './attempts';
import { withBody } from './draft-text';
import { lowerFence } from './fence';
import { editorSeat, leaveSeat, notify, type Room, type Seat, withRoom } from './seats';
import { judge } from './verdict';

/** A frozen tab cannot be clicked, and handles the withdrawal before any click once it thaws. */
const RECEIPT_TIMEOUT_MS = 1_000;

const lastSent = new WeakMap<Seat, string>();

export async function recordPress(room: Room, seat: Seat, press: Press, missedClick?: boolean): Promise<Attempt> {
  const { platform, account, tabId, frameId } = seat;
  seat.permit = undefined;
  if (room.tabs[tabId]?.attemptId !== press.permit) {
    room.tabs[tabId] = { attemptId: press.permit, frameId, fence: room.tabs[tabId]?.fence };
  }
  const start = { id: press.permit, editorUrl: press.url, pressedAt: press.at, missedClick };
  return startAttempt({ ...withBody(press.draft, seat.measures), ...start, platform, account }, tabId);
}

/** Takes a seat's permit back, and learns whether it was used first. */
export async function withdrawPermit(room: Room, seat: Seat): Promise<void> {
  seat.permit = undefined;
  lastSent.delete(seat);
  const receipt = await notify<Receipt>(seat, { type: 'withdraw', serial: ++room.serial }, RECEIPT_TIMEOUT_MS);
  if (receipt === 'gone') leaveSeat(room, seat);
  else if (receipt !== 'busy') {
    if (receipt.draft) seat.draft = withBody({ ...receipt.draft, prefilled: seat.draft?.prefilled }, seat.measures);
    if (receipt.press) await recordPress(room, seat, receipt.press);
  }
}

/** The other seats that hold a permit for the same post. */
export function rivalsOf({ seats }: Room, seat: Seat): Seat[] {
  const { draft } = seat;
  if (!draft) return [];
  return seats.filter(
    (other) =>
      other !== seat && other.permit && other.draft && isSameOwner(other, seat) && isSameDraft(other.draft, draft),
  );
}

/** An editor that may publish or save must never find its address closed. */
function needsOpenAddress(seat: Seat, result: Attempt | undefined, shared: boolean): boolean {
  const { draft, verdict } = seat;
  if (!draft) return false;
  // An editor that only emptied itself may still have a repeat of its own on the way.
  const emptied = !draft.title && !draft.body && draft.editorId === result?.editorId && Boolean(result.post);
  if (shared) return draft.editorId !== result?.editorId;
  return verdict === 'update' || (verdict === 'ready' && !emptied);
}

/** Works out what a seat shows and enforces, and grants its permit where no other seat holds one. */
export async function viewOf(room: Room, seat: Seat): Promise<View> {
  const serial = ++room.serial;
  const tab = room.tabs[seat.tabId];
  const [platform, open, result] = await Promise.all([
    guardedPlatform(seat.platform),
    openAttempts(),
    tab && db.attempts.get(tab.attemptId),
  ]);
  const hasControl = seat.arming === 'armed' || seat.arming === 'no-title';
  const elsewhere = editorSeat(room, seat.tabId) !== seat && !hasControl;
  if (!platform || elsewhere) {
    seat.permit = undefined;
    if (!platform) await lowerFence(seat.tabId, tab);
    return { serial, idle: true };
  }

  const { draft } = seat;
  const verdict = draft && (await judge(platform, seat, draft, open));
  seat.verdict = verdict?.kind;
  if (verdict?.kind === 'ready' && rivalsOf(room, seat).length === 0) {
    seat.permit ??= crypto.randomUUID();
    verdict.permit = seat.permit;
  } else seat.permit = undefined;
  if (tab?.fence && needsOpenAddress(seat, result, tab.fence.shared)) await lowerFence(seat.tabId, tab);

  return {
    serial,
    draft,
    verdict,
    revision: seat.revision,
    result: tab?.dismissed ? undefined : result,
    hasPostsPage: platform.postsUrl(seat.account) !== undefined,
  };
}

/** The view that goes back as the answer to a seat's own message. */
export async function answerView(room: Room, seat: Seat): Promise<View> {
  lastSent.delete(seat);
  return viewOf(room, seat);
}

/** Sends every seat its view, where that has changed. */
export function pushViews(): Promise<void> {
  return withRoom(async (room) => {
    for (const seat of room.seats) {
      if (!seat.draft && !room.tabs[seat.tabId] && !lastSent.has(seat)) continue;
      const view = await viewOf(room, seat);
      const text = JSON.stringify({ ...view, serial: 0 });
      if (lastSent.get(seat) === text) continue;
      lastSent.set(seat, text);
      void notify(seat, { type: 'view', view }, RECEIPT_TIMEOUT_MS);
    }
  });
}

/** Forgets the frames of a tab that no longer answer. */
export async function dropLostSeats(room: Room, tabId: number, except?: Seat): Promise<void> {
  for (const seat of room.seats.filter((each) => each.tabId === tabId && each !== except)) {
    if ((await notify(seat, { type: 'ping' }, RECEIPT_TIMEOUT_MS)) === 'gone') leaveSeat(room, seat);
  }
}
