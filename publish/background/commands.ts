import { z } from 'zod';
import { guardedPlatform } from '../../history/platforms';
import { announceChange } from '../../runtime/changes';
import { handler } from '../../runtime/messaging';
import { attemptAction, type TabStatus } from '../model/messages';
import { leadingFrame } from '../model/state';
import { actOnAttempt } from './actions';
import { diagnose } from './diagnosis';
import { readState } from './guard';
import { ping } from './later-effects';
import { askAllToLook } from './notify';
import { isQuiet } from './setup';
import { editorIn } from './tabs';
import { teach, teachOnceGranted } from './teaching';

async function tabStatus(tabId: number): Promise<TabStatus | undefined> {
  const inTab = async () => (await readState()).frames.filter((frame) => frame.tabId === tabId);
  await Promise.all((await inTab()).map((frame) => ping(frame, frame.documentId)));
  const { arming = 'not-editor', verdict } = (await editorIn(tabId)) ?? {};
  const frame = leadingFrame(await readState(), tabId);
  const platform = frame && (await guardedPlatform(frame.platform.id));
  return (
    platform && {
      platform: platform.id,
      name: platform.name,
      arming,
      verdict,
      quiet: await isQuiet(platform, frame.url),
    }
  );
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
    await askAllToLook();
    announceChange();
  }),
};

type Served = typeof guardCommands;
declare module '../../runtime/client' {
  interface Commands extends Served {}
}
