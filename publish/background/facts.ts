/* What the guard's function needs from the database. Every read is an index lookup. */
import { draftKey, isPublished, type Owner } from '../../core/identity';
import { type Attempt, UNKNOWN_ACCOUNT } from '../../core/model';
import { OPEN_STATES } from '../../core/states';
import { type Candidate, matchesOf, postOfDraft, postsWithBody } from '../../history/copies/gate';
import { db } from '../../runtime/database';
import { cachedRead } from '../../runtime/read-cache';
import type { Checks, Facts, GuardEvent, RequestEvent } from '../model/events';
import { lockingAttempt } from '../model/gates';
import { ownerOf } from '../model/permits';
import { attemptIdsOf, editorsOf, type FrameEditor, type GuardState } from '../model/state';
import { excusedUntil, preflightFailures } from './hooks';
import { withPrivateMatches } from './private-history';
import { isPrivateTab, privateSession } from './private-session';

const DAY = 86_400_000;

const MAX_RECENT = 20;

/** Those in doubt are kept longest, so they are among the first however many have followed. */
const storedShortPosts = cachedRead(['attempts'], (platform: string) =>
  db.attempts
    .where('[platform+forgetAt]')
    .between([platform, 0], [platform, Infinity])
    .reverse()
    .limit(MAX_RECENT)
    .toArray(),
);

/** Those that are not settled, and the named ones. */
const storedAttempts = cachedRead(['attempts'], (named: string[]) =>
  db.transaction('r', db.attempts, () =>
    Promise.all([
      ...[...OPEN_STATES, 'released'].map((each) => db.attempts.where('state').equals(each).toArray()),
      db.attempts.where('nextReadAt').above(0).toArray(),
      db.attempts.bulkGet(named),
    ]),
  ),
);

const publishedAs = cachedRead(['posts'], postOfDraft);
/** Apart from the title's matches, since a title changes while its body stands. */
const withBody = cachedRead(['posts', 'sketches'], postsWithBody);
const matchesFor = cachedRead(['posts', 'sketches', 'repeatingTitles'], (draft: Candidate, until: number) =>
  matchesOf(draft, until, withBody),
);
const listOf = cachedRead(['lists'], ({ platform, account }: Owner) => db.lists.get([platform, account]));
const keptTextIds = cachedRead(['texts'], () => db.texts.toCollection().primaryKeys());

export async function recentShortPosts(platform: string): Promise<Attempt[]> {
  const privates = (await privateSession()).attempts.filter((each) => each.quiet && each.platform === platform);
  const stored = await storedShortPosts(platform);
  return [...stored, ...privates.slice(-MAX_RECENT)].sort((a, b) => b.pressedAt - a.pressedAt);
}

async function readAttempts(named: string[], now: number): Promise<Attempt[]> {
  const { attempts: privates } = await privateSession();
  const stored = await storedAttempts([...new Set(named)]);
  const isNamed = new Set(named);
  const matters = (attempt: Attempt): boolean =>
    attempt.state !== 'released' || isNamed.has(attempt.id) || attempt.changedAt > now - DAY;
  const byId = new Map([...stored, privates].flat().flatMap((attempt) => (attempt ? [[attempt.id, attempt]] : [])));
  return [...byId.values()].filter(matters);
}

async function checksOf({ frame, editor }: FrameEditor, attempts: Attempt[]): Promise<Checks> {
  const { draft, measures, arming, override } = editor;
  const owner = ownerOf(frame);
  const owned = { ...draft, ...owner };
  const lock = lockingAttempt(owned, attempts);
  // A lock outranks whatever the history says, unless the site has asked for the draft again or served it back.
  if (arming === 'update' || (lock && !lock.asked && !editor.reported.served)) return { failures: [] };
  const [own, matches, list] = await Promise.all([
    publishedAs(owner, draft.draftId),
    excusedUntil(owned).then((until) => matchesFor(owned, until)),
    listOf(owner),
  ]);
  const isBlank = !draft.title && !measures?.fingerprint;
  // A feature may act on what it finds, which it must not for a draft that is published already.
  const isChecked = measures && !isBlank && (!own || frame.platform.keepsId || override?.duplicate !== undefined);
  const [ownAttempt, failures] = await Promise.all([
    own?.attemptId ? db.attempts.get(own.attemptId) : undefined,
    isChecked ? preflightFailures(owned, measures, frame.tabId) : [],
  ]);
  const found = { ...matches, own, ownAttempt, list };
  return { ...((await isPrivateTab(frame.tabId)) ? await withPrivateMatches(owned, found) : found), failures };
}

async function publishedDraftsOf(publishes: RequestEvent['readings']): Promise<string[]> {
  const found = await Promise.all(
    publishes.map(async ({ platform, publish }) =>
      (await publishedAs({ platform, account: UNKNOWN_ACCOUNT }, publish?.draftId)) ? publish?.draftId : undefined,
    ),
  );
  const { posts } = await privateSession();
  const privates = publishes.filter(({ platform, publish }) =>
    posts.some(
      (post) => post.platform === platform && isPublished(post) && post.keys.includes(draftKey(publish?.draftId ?? '')),
    ),
  );
  return [...found, ...privates.map(({ publish }) => publish?.draftId)].filter((draftId) => draftId !== undefined);
}

export async function gatherFacts(state: GuardState, event: GuardEvent): Promise<Facts> {
  const now = Date.now();
  const base = { now, nonce: crypto.randomUUID() };
  if (event.type === 'bypass') return { ...base, attempts: [] };
  // Attempts first: a post is stored before its attempt closes, so in this order one of the two is always seen.
  const attempts = await readAttempts(
    [...attemptIdsOf(state), ...('attemptId' in event && event.attemptId ? [event.attemptId] : [])],
    now,
  );
  if (event.type === 'refresh') {
    const checks = editorsOf(state, event.tabId).map(async (each) => [
      each.editor.draft.editorId,
      await checksOf(each, attempts),
    ]);
    const frames = state.frames.filter(({ tabId, platform }) => platform.isGeneric && (event.tabId ?? tabId) === tabId);
    const sites = [...new Set(frames.map(({ platform }) => platform.id))];
    const [checked, posts, keptTexts] = await Promise.all([
      Promise.all(checks),
      Promise.all(sites.map(async (id) => [id, await recentShortPosts(id)])),
      state.presses.length > 0 ? keptTextIds() : [],
    ]);
    return { ...base, attempts, keptTexts, checks: Object.fromEntries(checked), shortPosts: Object.fromEntries(posts) };
  }
  const waiting = state.requests.flatMap(({ awaits }) => awaits ?? []);
  const publishedDrafts = await publishedDraftsOf([...waiting, ...(event.type === 'request' ? event.readings : [])]);
  return { ...base, attempts, publishedDrafts };
}
