import browser from 'webextension-polyfill';
import type { Draft, ReadProblem } from '../../core/model';
import type { Measures } from '../../core/preflight';
import type { Notice } from '../model/messages';
import type { Arming, Verdict } from '../model/view';

/** One frame that runs the guard. */
export interface Seat {
  tabId: number;
  frameId: number;
  platform: string;
  account: string;
  url: string;
  arming: Arming;
  draft?: Draft;
  revision?: number;
  measures?: Measures;
  verdict?: Verdict['kind'];
  permit?: string;
  /** By kind of stop, the draft that the user chose to publish all the same. */
  override?: { duplicate?: string; preflight?: string };
  /** Until when a press waits for the account's list. */
  checkingUntil?: number;
  checkedAt?: number;
  accountProblem?: ReadProblem;
  /** The duplicate whose deletion was already looked into. */
  verifiedPost?: string;
}

/** What belongs to a tab whatever page it shows. */
export interface TabState {
  attemptId: string;
  frameId: number;
  /** The result is no longer shown, though a late request still belongs to it. */
  dismissed?: boolean;
  /** The publish request's id, for as long as the page on show is the one that its form led to. */
  formLanding?: string;
  /** The address that is closed to this tab. */
  fence?: { url: string; navigates: boolean; shared: boolean };
}

export interface Room {
  seats: Seat[];
  tabs: Record<number, TabState>;
  /** The tabs whose page answers a form with a typed title, as a preview does. */
  typedTitles: Record<number, boolean>;
  serial: number;
  /** When this run of the browser, or of this version of the extension, began. */
  startedAt: number;
}

// Session storage outlives the worker but not the browser, just as tabs do.
let room: Promise<Room> | undefined;
let saved = '';
let queue: Promise<unknown> = Promise.resolve();

export function readRoom(): Promise<Room> {
  room ??= browser.storage.session.get('room').then(({ room: kept }) => {
    return (kept as Room | undefined) ?? { seats: [], tabs: {}, typedTitles: {}, serial: Date.now(), startedAt: 0 };
  });
  return room;
}

/** Runs one piece of work at a time, which is what makes a permit exclusive. Never call it from within itself. */
export function withRoom<Result>(work: (room: Room) => Promise<Result> | Result): Promise<Result> {
  const result = queue.then(async () => {
    const current = await readRoom();
    try {
      return await work(current);
    } finally {
      const text = JSON.stringify(current);
      // Saved before any answer leaves: a permit that a page holds must not be forgotten.
      if (text !== saved) await browser.storage.session.set({ room: current });
      saved = text;
    }
  });
  queue = result.catch(() => undefined);
  return result;
}

export function seatAt({ seats }: Room, tabId: number, frameId: number): Seat | undefined {
  return seats.find((seat) => seat.tabId === tabId && seat.frameId === frameId);
}

export function leaveSeat(current: Room, seat: Seat): void {
  current.seats = current.seats.filter((other) => other !== seat);
}

const ARMING_RANK: Arming[] = ['not-editor', 'nothing', 'no-title', 'no-control', 'update', 'armed'];

/** The frame of a tab that has found the most of an editor. */
export function editorSeat({ seats }: Room, tabId: number): Seat | undefined {
  return seats
    .filter((seat) => seat.tabId === tabId)
    .sort((a, b) => ARMING_RANK.indexOf(b.arming) - ARMING_RANK.indexOf(a.arming) || a.frameId - b.frameId)[0];
}

/** Resolves to `gone` where the frame no longer runs the guard, and to `busy` where it takes too long. */
export function notify<Reply>(seat: Seat, notice: Notice, timeoutMs: number): Promise<Reply | 'gone' | 'busy'> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, timeoutMs, 'busy');
    browser.tabs
      .sendMessage(seat.tabId, notice, { frameId: seat.frameId })
      .then(
        (reply) => resolve((reply as Reply | undefined) ?? 'gone'),
        () => resolve('gone'),
      )
      .finally(() => clearTimeout(timer));
  });
}

/** Has every frame ask anew how its page is to be read, after a description or a setting has changed. */
export async function greetAgain(): Promise<void> {
  const notice: Notice = { type: 'greet' };
  // Only the tabs of granted hosts show an address. Those whose guard is off have no seat, but do listen.
  for (const { id, url } of await browser.tabs.query({ discarded: false })) {
    if (id && url?.startsWith('http')) browser.tabs.sendMessage(id, notice).catch(() => undefined);
  }
}

/** Where a message came from. */
export interface Frame {
  tabId: number;
  frameId: number;
  /** As the browser reports it, which a page cannot forge. */
  url: string;
}
