import browser, { type Runtime } from 'webextension-polyfill';
import { FEATURES } from '../../features/index';
import { refreshPlatform } from '../../history/lists/sync';
import { guardedPlatform } from '../../history/platforms';
import { isDiskFull } from '../../history/reader';
import { announceChange } from '../../runtime/changes';
import { db } from '../../runtime/database';
import { type Answer, type Command, command, pageMessage, type TabStatus } from '../model/messages';
import { actOnAttempt } from './actions';
import { diagnose } from './diagnosis';
import { handlePageMessage } from './page-messages';
import { editorSeat, greetAgain, withRoom } from './seats';
import { teach, teachOnceGranted } from './teaching';
import { dropLostSeats, viewOf } from './views';

function tabStatus(tabId: number): Promise<TabStatus | undefined> {
  return withRoom(async (room) => {
    await dropLostSeats(room, tabId);
    const seat = editorSeat(room, tabId);
    const platform = seat && (await guardedPlatform(seat.platform));
    if (!seat || !platform) return undefined;
    const { verdict } = await viewOf(room, seat);
    return { platform: platform.id, name: platform.name, arming: seat.arming, verdict };
  });
}

async function handleCommand(message: Command): Promise<unknown> {
  switch (message.type) {
    case 'act':
      return actOnAttempt(message.attemptId, message.action);
    case 'tab-status':
      return tabStatus(message.tabId);
    case 'teach':
      return message.onceGranted ? teachOnceGranted(message.tabId) : teach(message.tabId);
    case 'feature':
      return FEATURES[message.feature].handle?.(message.request);
    case 'diagnose':
      return diagnose(message.tabId);
    case 'refresh-list': {
      const platform = await guardedPlatform(message.platform);
      return platform && refreshPlatform(platform);
    }
    case 'data-changed':
      await greetAgain();
      return announceChange();
  }
}

function refusal({ issues }: { issues: { path: PropertyKey[]; message: string }[] }): Answer<never> {
  const detail = issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ');
  return { ok: false, fault: 'bad-message', detail };
}

export async function route(raw: unknown, sender: Runtime.MessageSender): Promise<Answer<unknown>> {
  // Dexie never tries again by itself, though the disk may have room by now.
  if (db.hasFailed()) db.close({ disableAutoOpen: false });
  try {
    if (sender.url?.startsWith(browser.runtime.getURL('/'))) {
      const parsed = command.safeParse(raw);
      return parsed.success ? { ok: true, value: await handleCommand(parsed.data) } : refusal(parsed.error);
    }
    const parsed = pageMessage.safeParse(raw);
    if (!parsed.success) return refusal(parsed.error);
    // Chrome keeps a frame's first address, `about:blank`, if the outer page's guard looked into it that early.
    const url = (sender.url === 'about:blank' ? (sender as { origin?: string }).origin : sender.url) ?? '';
    const frame = { tabId: sender.tab?.id ?? -1, frameId: sender.frameId ?? 0, url };
    return { ok: true, value: await handlePageMessage(parsed.data, frame) };
  } catch (error) {
    console.error(error);
    return { ok: false, fault: isDiskFull(error) ? 'disk-full' : 'internal', detail: String(error) };
  }
}
