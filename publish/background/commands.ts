import * as z from 'zod/mini';
import { guardedPlatform } from '../../history/platforms';
import { announceChange } from '../../runtime/changes';
import { handler } from '../../runtime/messaging';
import { attemptAction, type TabStatus } from '../model/messages';
import { leadingFrame, pressesOf } from '../model/state';
import { actOnAttempt } from './actions';
import { registerAddedSites } from './added-sites';
import { readState } from './guard';
import { loadGuardIn } from './guard-script';
import { pingAll } from './later-effects';
import { askAllToLook } from './notify';
import { attemptIn, editorIn } from './tabs';
import { teach } from './teaching';

async function tabStatus(tabId: number): Promise<TabStatus | undefined> {
  const inTab = async () => (await readState()).frames.filter((frame) => frame.tabId === tabId);
  await pingAll(await inTab());
  if (!(await inTab()).some(({ frameId }) => frameId === 0)) await loadGuardIn(tabId);
  const { arming = 'not-editor', verdict } = (await editorIn(tabId)) ?? {};
  const frame = leadingFrame(await readState(), tabId);
  const platform = frame && (await guardedPlatform(frame.platform.id));
  if (!platform) return undefined;
  const last = await attemptIn(tabId);
  const isShown = !pressesOf(await readState(), tabId).at(-1)?.dismissed;
  // An editor that has just published holds a duplicate of its own post.
  const isItsPost = verdict?.kind === 'duplicate' ? verdict.post.attemptId === last?.id : arming === 'not-editor';
  const isResult = isShown && isItsPost && last?.platform === platform.id && !last.quiet;
  return { platform: platform.id, name: platform.name, arming, verdict, result: isResult ? last : undefined };
}

const tab = z.object({ tabId: z.number() });

export const guardCommands = {
  act: handler(
    z.object({ attemptId: z.string().check(z.minLength(1), z.maxLength(200)), action: attemptAction }),
    ({ attemptId, action }) => actOnAttempt(attemptId, action),
  ),
  'tab-status': handler(tab, ({ tabId }) => tabStatus(tabId)),
  teach: handler(tab, ({ tabId }) => teach(tabId)),
  diagnose: handler(tab, async ({ tabId }) => (await import('./diagnosis')).diagnose(tabId)),
  'check-site': handler(tab, async ({ tabId }) => (await import('./site-check')).checkSite(tabId)),
  /** A page changed the database: work out verdicts, the badge and alarms again. */
  'data-changed': handler(z.undefined(), async () => {
    await registerAddedSites();
    await askAllToLook();
    announceChange();
  }),
};

type Served = typeof guardCommands;
declare module '../../runtime/client' {
  interface Commands extends Served {}
}
