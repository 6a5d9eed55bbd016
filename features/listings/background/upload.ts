import { db } from '../../../runtime/database';
import { Pause } from '../model/api/connection';
import type { AvitoApi } from '../model/api/endpoints';
import { isLive, joinSets } from '../model/join';
import { ProblemError, toProblem } from '../model/problem';
import { advance, awaitsUpload, moveTo, type Recovery } from '../model/recovery';
import { raiseHeldUploadAlert } from './alerts';
import { openApi } from './api';
import { liveListings, seenInSources, storeMoves } from './checks';
import { refreshSources } from './sources';
import { amend, atomically, load, type StoredSets, type UploadState } from './store';

/** How many are looked up in the account first. With more than this, some surely still need the upload. */
const LOOKED_UP = 50;

const awaitingUpload = (): Promise<Recovery[]> =>
  db.recoveries.where('state').anyOf('ready', 'fixed').filter(awaitsUpload).toArray();

/** An upload applies the whole hosted feed, and not only the ads that are being recovered. */
async function requireHarmless(sets: StoredSets, accepted: number): Promise<void> {
  const account = await load('account');
  if (!account) throw new ProblemError('unread');
  const items = joinSets({ ...sets, account });
  const givenUp = new Set(await db.recoveries.where({ state: 'withdrawn' }).primaryKeys());
  const revived = items.find(({ id, ad, record }) => ad && givenUp.has(id) && record?.withdrawn !== false);
  if (revived) throw new ProblemError('withdrawn-in-feed', revived.id);
  const dropped = items.filter((item) => isLive(item) && item.listing?.adId && !item.ad && !item.record?.withdrawn);
  if (dropped.length > accepted) throw new ProblemError('takes-down', dropped.length);
}

/** Avito fetches the address in the profile. With another feed there, the one requeue would be spent on nothing. */
async function requireOwnFeed(api: AvitoApi, address: string): Promise<void> {
  const urls = await api.feedUrls();
  if (!urls.some((url) => URL.canParse(url) && new URL(url).href === new URL(address).href))
    throw new ProblemError('other-feed');
}

/** Reads everything again, and resolves to the recoveries that still need an upload. */
async function stillAwaiting(api: AvitoApi, sets: StoredSets): Promise<Recovery[]> {
  const waiting = await awaitingUpload();
  const inSources = seenInSources(sets, true);
  const live = await liveListings(api, waiting.slice(0, LOOKED_UP));
  const now = Date.now();
  await storeMoves(waiting.map((each) => [each, advance(each, { ...inSources(each), live: live.has(each.id) }, now)]));
  const hosted = new Set(sets.feed?.ads.map(({ id }) => id));
  return (await awaitingUpload()).filter(({ id }) => hosted.has(id));
}

/** The click and the opt-in can both be taken back until the last moment. */
async function hasConsent(): Promise<boolean> {
  return Boolean((await load('upload'))?.asked || (await load('setup'))?.uploadsUnasked);
}

const SETTLED: UploadState = { asked: undefined, dueAt: undefined, problem: undefined };

async function requeue(state: UploadState): Promise<void> {
  const { feed } = (await load('setup')) ?? {};
  if (feed?.kind !== 'url') throw new ProblemError('not-hosted');
  const sets = await refreshSources();
  if (!sets) throw new ProblemError('unread');
  const api = await openApi();
  const recoveries = await stillAwaiting(api, sets);
  if (recoveries.length === 0) return amend('upload', SETTLED);
  await requireHarmless(sets, state.asked?.takesDown ?? 0);
  await requireOwnFeed(api, feed.url);
  const afterUpload = (await api.uploads())[0]?.id;

  // Counted before it is sent. If the worker dies here, a requeue is lost, and none is made twice.
  const now = Date.now();
  const isCounted = await atomically(async () => {
    if (!(await hasConsent())) return false;
    await db.recoveries.bulkPut(
      recoveries.map((each) => ({ ...moveTo(each, 'uploading', now), requeuedAt: now, afterUpload })),
    );
    await amend('upload', { ...SETTLED, lastAt: now });
    return true;
  });
  if (!isCounted) return;
  try {
    await api.startUpload();
  } catch (error) {
    // After a timeout or a 5xx the upload may have started, so it stays counted, and its report is looked for.
    if (['network', 'http'].includes(toProblem(error).reason)) return;
    await atomically(async () => {
      await db.recoveries.bulkPut(recoveries);
      await amend('upload', state);
    });
    throw error;
  }
}

/** Asks Avito for one upload, for every recovery that awaits one. What stops it waits for a person, and is not retried. */
export async function requestUpload(): Promise<void> {
  const state = (await load('upload')) ?? {};
  if (!(await hasConsent())) return amend('upload', SETTLED);
  try {
    await requeue(state);
  } catch (error) {
    if (error instanceof Pause) return amend('upload', { dueAt: error.until });
    await atomically(async () => {
      await amend('upload', { ...SETTLED, problem: toProblem(error) });
      await raiseHeldUploadAlert(state.dueAt ?? 0);
    });
  }
}
