/* Runs the guard's pure function: gathers its facts, does its effects, and keeps its state. */
import browser from 'webextension-polyfill';
import { letTitleRepeat } from '../../history/copies/gate';
import { auditPost } from '../../history/store';
import { reopenIfFailed } from '../../runtime/database';
import type { Effect, GuardEvent, LaterEffect, PressEvent } from '../model/events';
import { guard } from '../model/guard';
import { editorById, emptyState, type FrameId, type GuardState } from '../model/state';
import type { View } from '../model/view';
import { attemptById, dispatch, startAttempt } from './attempts';
import { setBlockRules } from './block-rules';
import { gatherFacts } from './facts';
import { preloadGuardOn } from './guard-script';
import { maskText } from './hooks';
import { letTitleRepeatPrivately } from './private-history';
import { isPrivateTab, privateSession } from './private-session';
import { setWatching } from './watching';

interface Kept {
  state: GuardState;
  /**
   * Presses that went through while the database could not be written. Nothing else is decided until they are in it.
   */
  unstored: PressEvent[];
}

type Refresh = Extract<GuardEvent, { type: 'refresh' }>;

// Session storage outlives the worker but not the browser, just as tabs do. It needs no room on the disk.
let loading: Promise<Kept> | undefined;
let saved = '';
let doLater: (effect: LaterEffect) => Promise<void>;

function load(): Promise<Kept> {
  loading ??= browser.storage.session
    .get('guard')
    .then(({ guard: kept }) => (kept as Kept | undefined) ?? { state: emptyState(), unstored: [] });
  return loading;
}

async function save(kept: Kept): Promise<void> {
  const text = JSON.stringify(kept);
  if (text !== saved) await browser.storage.session.set({ guard: kept });
  saved = text;
}

export async function readState(): Promise<GuardState> {
  return (await load()).state;
}

/** Names what does the effects that nothing waits for. Their outcomes come back through `apply`. */
export function setLaterEffects(run: typeof doLater): void {
  doLater = run;
}

/** Does the effect if it must be done at once, and otherwise gives it back. */
async function doOrDefer(effect: Effect): Promise<LaterEffect | undefined> {
  if (effect.type === 'block') await setBlockRules(effect.blocks);
  else if (effect.type === 'watch') setWatching(effect.traffic);
  else if (effect.type === 'preload') await preloadGuardOn(effect.platforms).catch(console.error);
  else if (effect.type === 'begin') await startAttempt(effect.press, effect.tabId);
  else if (effect.type === 'advance') await dispatch(effect.attemptId, effect.event);
  else if (effect.type === 'let-title-repeat') await letTitleRepeat(effect.platform, effect.title);
  else if (effect.type === 'audit') {
    const { subject, action, code, note } = effect;
    await auditPost({ ...subject, title: await maskText(subject.title) }, action, code, note);
  } else return effect;
  return undefined;
}

/** Like `doOrDefer`, for what a private tab has caused: that leaves no word in the history or its audit. */
async function doPrivately(effect: Effect): Promise<LaterEffect | undefined> {
  const isRepeat = effect.type === 'advance' && effect.event.type === 'repeat';
  if (effect.type === 'audit' || (isRepeat && !(await attemptById(effect.attemptId))?.isPrivate)) return undefined;
  if (effect.type !== 'let-title-repeat') return doOrDefer(effect);
  return void (await letTitleRepeatPrivately(effect.platform, effect.title));
}

async function run(kept: Kept, event: GuardEvent, later: LaterEffect[]): Promise<void> {
  const isPrivate = 'from' in event && (await isPrivateTab(event.from.tabId));
  // The last words of a private window that has been forgotten.
  if (isPrivate && !(await privateSession()).isOpen) return;
  const { state, effects } = guard(kept.state, event, await gatherFacts(kept.state, event));
  const deferred: LaterEffect[] = [];
  const take = isPrivate ? doPrivately : doOrDefer;
  for (const effect of effects) deferred.push(...[(await take(effect)) ?? []].flat());
  kept.state = state;
  later.push(...deferred);
}

async function runAll(kept: Kept, events: GuardEvent[], later: LaterEffect[]): Promise<void> {
  const presses = events.filter((event) => event.type === 'press');
  try {
    for (const press of events[0]?.type === 'bypass' ? [] : [...kept.unstored]) {
      reopenIfFailed();
      await run(kept, { ...press, unwatched: 'restart' }, later);
      kept.unstored.shift();
    }
    for (const event of events) await run(kept, event, later);
  } catch (error) {
    kept.unstored.push(...presses.filter(({ permit }) => !kept.unstored.some((known) => known.permit === permit)));
    throw error;
  }
}

/**
 * Takes one event at a time, which is what makes a permit exclusive. `prepare` gives the events, and may await only
 * the database and the browser, never a page. Resolves to the view that `answerTo` is to get.
 */
export async function apply(
  prepare: (state: GuardState) => GuardEvent[] | Promise<GuardEvent[]>,
): Promise<View | undefined> {
  const later: LaterEffect[] = [];
  try {
    await navigator.locks.request('guard', async () => {
      const kept = await load();
      try {
        await runAll(kept, await prepare(kept.state), later);
      } finally {
        // Before any view leaves: a permit that a page holds must not be forgotten.
        await save(kept);
      }
    });
  } finally {
    for (const effect of later) if (effect.type !== 'view' || !effect.isAnswer) doLater(effect).catch(console.error);
  }
  return later.flatMap((effect) => (effect.type === 'view' && effect.isAnswer ? effect.view : [])).at(-1);
}

export function refreshOf(from: FrameId, documentId?: string): Refresh {
  return { type: 'refresh', tabId: from.tabId, answerTo: { ...from, documentId } };
}

/** Works out the views again a tab at a time, so that a click waits for one tab's at most. */
async function refreshTabs(tabIds: number[]): Promise<void> {
  for (const tabId of new Set(tabIds)) await apply(() => [{ type: 'refresh', tabId }]);
}

/** The tabs that show a result, for which somebody is waiting. They need not wait for a round of all tabs to end. */
export async function refreshResults(): Promise<void> {
  const { presses, frames } = await readState();
  const isShown = ({ tabId }: FrameId): boolean => presses.some((press) => press.tabId === tabId && !press.dismissed);
  await refreshTabs(frames.filter(isShown).map(({ tabId }) => tabId));
}

export async function refreshEachTab(): Promise<void> {
  const state = await readState();
  const claimant = editorById(state, state.claimant)?.frame ?? [];
  await refreshTabs([claimant, state.frames].flat().map(({ tabId }) => tabId));
}

/** In one turn, so that a permit that has come free goes to the editor that asked for it. */
export async function refreshAll(): Promise<void> {
  await apply(({ frames }) => (frames.length > 0 ? [{ type: 'refresh' }] : []));
}
