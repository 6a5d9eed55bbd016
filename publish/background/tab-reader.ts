import browser from 'webextension-polyfill';
import type { HttpRequest } from '../../core/http';
import { READ_TIMEOUT_MS } from '../../core/limits';
import type { Attempt } from '../../core/model';
import { containerOf, tabsIn } from '../../history/containers';
import { quietUntilAfter, type Reader, type ReadResult, retryAfterMs, type TabReader } from '../../history/reader';
import type { Platform } from '../../platforms/support/platform';
import { ReadError } from '../../platforms/support/replies';
import type { Frame, GuardState } from '../model/state';
import { readState } from './guard';
import { loadGuardIn } from './guard-script';
import { notify } from './notify';
import { changePrivateSession, privateSession } from './private-session';

/** An attempt is read back in the kind of window in which it was made, wherever else it is shown. */
export async function readerFor({ id, isPrivate = false }: Attempt): Promise<Reader> {
  const [{ presses }, { tabs }] = await Promise.all([readState(), privateSession()]);
  const press = presses.findLast(({ attemptId, tabId }) => attemptId === id && tabs.includes(tabId) === isPrivate);
  return { tabId: press?.tabId, isPrivate };
}

/** The frame whose cookies a read is to use. Private and normal windows never read for each other. */
export async function readingFrame(
  platform: string,
  { tabId, account, isPrivate = false }: Reader,
): Promise<Frame | undefined> {
  const [state, { tabs }] = await Promise.all([readState(), privateSession()]);
  const own = state.frames.filter(
    (frame) => frame.platform.id === platform && tabs.includes(frame.tabId) === isPrivate,
  );
  const named = own.find((frame) => frame.tabId === tabId);
  if (named || own.length === 0) return named;
  const container = account === undefined || isPrivate ? undefined : await containerOf({ platform, account });
  const contained = container ? await tabsIn(container) : undefined;
  const frames = own.filter((frame) => contained?.includes(frame.tabId) ?? true);
  const editing = frames.filter(({ editors }) => editors.length > 0);
  const editor = editing.findLast((frame) => account && frame.account === account) ?? editing.at(-1);
  // The background has only the default container's cookies, so elsewhere any page of the platform is better.
  return editor ?? (isPrivate || container ? frames.at(-1) : undefined);
}

/** Its form has been answered, so a read would end with the page and have to be made again. */
function isLeaving({ presses, requests }: GuardState, { documentId }: Frame): boolean {
  const isPending = (attemptId: string): boolean => requests.some(({ of }) => of?.attemptId === attemptId);
  return presses.some((press) => press.byForm && press.documentId === documentId && !isPending(press.attemptId));
}

const readInFrame: TabReader = async (platform, request, reader) => {
  const frame = await readingFrame(platform.id, reader);
  const tab = frame && (await browser.tabs.get(frame.tabId).catch(() => undefined));
  if (!frame || !tab || tab.discarded || ('frozen' in tab && tab.frozen)) return undefined;
  const hasOwnCookies = tab.incognito || Boolean(tab.cookieStoreId?.includes('container'));
  if (!hasOwnCookies && tab.status === 'loading' && isLeaving(await readState(), frame)) return undefined;
  const read = (): Promise<ReadResult | 'gone' | 'busy'> => notify(frame, { type: 'read', request }, READ_TIMEOUT_MS);
  let reply = await read();
  // The tab may have gone on to a page that has only a loader, and the background does not have its cookies.
  if (reply === 'gone' && hasOwnCookies && tab.url && platform.hosts.includes(new URL(tab.url).hostname))
    reply = await loadGuardIn(frame.tabId).then(read);
  if (reply === 'busy') return { problem: 'network' };
  // A page that navigates, or whose origin the platform refuses, leaves the read to the background.
  return reply === 'gone' || ('problem' in reply && reply.problem === 'network') ? undefined : reply;
};

/** The background never steps in, since it has the normal window's cookies. */
async function readPrivately(platform: Platform, request: HttpRequest, reader: Reader): Promise<ReadResult> {
  if (((await privateSession()).quietUntil[platform.id] ?? 0) > Date.now()) throw new ReadError('rate-limit');
  if (!(await readingFrame(platform.id, reader))) throw new ReadError('passive');
  const reply = (await readInFrame(platform, request, reader)) ?? { problem: 'network' };
  if ('status' in reply && reply.status === 429) {
    const until = quietUntilAfter(retryAfterMs(reply.headers['retry-after']));
    await changePrivateSession(({ quietUntil }) => Object.assign(quietUntil, { [platform.id]: until }));
  }
  return reply;
}

export const readThroughTab: TabReader = (platform, request, reader) =>
  (reader.isPrivate ? readPrivately : readInFrame)(platform, request, reader);
