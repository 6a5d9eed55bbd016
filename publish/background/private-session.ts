/*
 * All that is known from private windows. It is kept in session storage, which the browser holds in memory only, and
 * is dropped when the last private tab closes, as the browser drops its own. None of it enters the database.
 */
import browser from 'webextension-polyfill';
import type { Attempt, ListStatus, Post, RepeatingTitle } from '../../core/model';
import { announceChange } from '../../runtime/changes';

export interface PrivateSession {
  isOpen: boolean;
  /** The private tabs that the guard has met. Their numbers outlast the session, since a message can come late. */
  tabs: number[];
  attempts: Attempt[];
  posts: Post[];
  lists: ListStatus[];
  repeatingTitles: RepeatingTitle[];
  /** By platform, until when it asked us to wait. */
  quietUntil: Record<string, number>;
}

const KEY = 'private';

const empty = (): PrivateSession => ({
  isOpen: false,
  tabs: [],
  attempts: [],
  posts: [],
  lists: [],
  repeatingTitles: [],
  quietUntil: {},
});

/** For the extension's pages, which do not share the background's copy. */
export async function storedPrivateSession(): Promise<PrivateSession> {
  return ((await browser.storage.session.get(KEY))[KEY] as PrivateSession | undefined) ?? empty();
}

let loading: Promise<PrivateSession> | undefined;

export function privateSession(): Promise<PrivateSession> {
  loading ??= storedPrivateSession();
  return loading;
}

/** A read can end after its window has closed, and then changes nothing. */
export async function changePrivateSession<Result>(
  change: (session: PrivateSession) => Result,
): Promise<Result | undefined> {
  const session = await privateSession();
  if (!session.isOpen) return undefined;
  const result = change(session);
  await browser.storage.session.set({ [KEY]: session });
  announceChange();
  return result;
}

export async function notePrivateTab(tabId: number): Promise<void> {
  const session = await privateSession();
  if (session.tabs.includes(tabId)) return;
  session.tabs.push(tabId);
  session.isOpen = true;
  await browser.storage.session.set({ [KEY]: session });
}

/** It knows each tab whose page has sent a message, even after that tab has closed. */
export async function isPrivateTab(tabId: number | undefined): Promise<boolean> {
  return tabId !== undefined && (await privateSession()).tabs.includes(tabId);
}

export async function endPrivateSession(): Promise<void> {
  const session = await privateSession();
  Object.assign(session, empty(), { tabs: session.tabs });
  await browser.storage.session.set({ [KEY]: session });
  announceChange();
}
