import { z } from 'zod';
import { guardedPlatform } from '../../history/platforms';
import { announceChange } from '../../runtime/changes';
import { handler } from '../../runtime/messaging';
import { attemptAction, type TabStatus } from '../model/messages';
import { actOnAttempt } from './actions';
import { diagnose } from './diagnosis';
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

const tab = z.object({ tabId: z.number() });

export const guardCommands = {
  act: handler(z.object({ attemptId: z.string().min(1).max(200), action: attemptAction }), ({ attemptId, action }) =>
    actOnAttempt(attemptId, action),
  ),
  'tab-status': handler(tab, ({ tabId }) => tabStatus(tabId)),
  /** Opens the pointing panel in a tab, at once or as soon as its site is granted. */
  teach: handler(tab.extend({ onceGranted: z.boolean() }), ({ tabId, onceGranted }) =>
    onceGranted ? teachOnceGranted(tabId) : teach(tabId),
  ),
  diagnose: handler(tab, ({ tabId }) => diagnose(tabId)),
  /** A page changed the database: work out verdicts, the badge and alarms again. */
  'data-changed': handler(z.undefined(), async () => {
    await greetAgain();
    announceChange();
  }),
};

type Served = typeof guardCommands;
declare module '../../runtime/client' {
  interface Commands extends Served {}
}
