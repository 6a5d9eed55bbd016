import browser from 'webextension-polyfill';
import { READ_TIMEOUT_MS } from '../../core/limits';
import type { Reader, TabReader } from '../../history/reader';
import type { ReadReceipt } from '../model/messages';
import { notify, readRoom, type Seat } from './seats';

function seatFor(seats: Seat[], { tabId, account }: Reader): Seat | undefined {
  const editors = seats.filter((seat) => seat.draft);
  return (
    seats.find((seat) => seat.tabId === tabId) ??
    editors.findLast((seat) => account && seat.account === account) ??
    editors.at(-1)
  );
}

export const readThroughTab: TabReader = async (platform, request, reader) => {
  const own = (await readRoom()).seats.filter((seat) => seat.platform === platform.id);
  const seat = seatFor(own, reader);
  const tab = seat && (await browser.tabs.get(seat.tabId).catch(() => undefined));
  if (!seat || !tab || tab.discarded || ('frozen' in tab && tab.frozen)) return undefined;
  const reply = await notify<ReadReceipt>(seat, { type: 'read', request }, READ_TIMEOUT_MS);
  if (reply === 'busy') return { problem: 'network' };
  // A page that navigates, or whose origin the platform refuses, leaves the read to the background.
  return reply === 'gone' || ('problem' in reply && reply.problem === 'network') ? undefined : reply;
};
