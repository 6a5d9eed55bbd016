import browser from 'webextension-polyfill';
import { READ_TIMEOUT_MS } from '../../core/limits';
import type { Reader, ReadResult, TabReader } from '../../history/reader';
import type { Frame } from '../model/state';
import { readState } from './guard';
import { notify } from './notify';

function frameFor(frames: Frame[], { tabId, account }: Reader): Frame | undefined {
  const editing = frames.filter(({ editors }) => editors.length > 0);
  return (
    frames.find((frame) => frame.tabId === tabId) ??
    editing.findLast((frame) => account && frame.account === account) ??
    editing.at(-1)
  );
}

export const readThroughTab: TabReader = async (platform, request, reader) => {
  const own = (await readState()).frames.filter((frame) => frame.platform.id === platform.id);
  const frame = frameFor(own, reader);
  const tab = frame && (await browser.tabs.get(frame.tabId).catch(() => undefined));
  if (!frame || !tab || tab.discarded || ('frozen' in tab && tab.frozen)) return undefined;
  const reply = await notify<ReadResult>(frame, { type: 'read', request }, READ_TIMEOUT_MS);
  if (reply === 'busy') return { problem: 'network' };
  // A page that navigates, or whose origin the platform refuses, leaves the read to the background.
  return reply === 'gone' || ('problem' in reply && reply.problem === 'network') ? undefined : reply;
};
