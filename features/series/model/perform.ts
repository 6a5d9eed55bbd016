import { millisecondsInMinute as MINUTE } from 'date-fns/constants';
import type { ReadProblem } from '../../../core/model';
import type { SavedDraft } from '../../../platforms/drafts/source';
import type { Day } from './calendar';
import { type Choice, choose, queuedFor } from './choice';
import type { Environment } from './environment';
import { type DayLog, logOf, type Outcome, type Progress, type RoundName } from './model';
import type { Action } from './planner';
import { INTERRUPTED_WAIT_MS, lastPressAt, mayPress, ROUNDS, sentOn } from './rounds';

/** A `Date` header counts whole seconds, and takes a while to arrive. */
const SKEW_NOISE_MS = 5_000;
/** The computer can fall asleep between a read and the press that rests on it. */
const POSTS_HOLD_MS = 45_000;
const DRAFTS_HOLD_MS = 3 * MINUTE;

function inLog(env: Environment, day: Day, change: (log: DayLog, now: number) => void): (progress: Progress) => void {
  return (progress) => {
    const now = env.clock().now + progress.skew;
    const log = logOf(progress, day.date);
    change(log, now);
    progress.days[day.date] = log;
  };
}

/** What was tried and told while the clock ran ahead must happen again at its true time. */
function forgetFuture(progress: Progress, now: number): void {
  const isAhead = (time: number): boolean => time > now + MINUTE;
  progress.since = Math.min(progress.since, now);
  for (const { told, rounds } of Object.values(progress.days)) {
    for (const [name, time] of Object.entries(told)) if (isAhead(time) && name !== 'filled') delete told[name];
    for (const [name, round] of Object.entries(rounds)) {
      if (isAhead(round.startedAt) && round.outcome.kind !== 'captcha') delete rounds[name as RoundName];
      round.nextAt = Math.min(round.nextAt, now + INTERRUPTED_WAIT_MS);
    }
  }
}

/** Reads the account's posts and the platform's clock. Resolves to why the posts are unknown, if they are. */
export async function look(env: Environment, vanished: string[] = []): Promise<ReadProblem | undefined> {
  const { skew, listed, problem } = await env.look(vanished);
  await env.update((progress) => {
    const { now, session } = env.clock();
    if (skew !== undefined && Math.abs(skew - progress.skew) > SKEW_NOISE_MS) {
      progress.skew = Math.abs(skew) > SKEW_NOISE_MS ? skew : 0;
    }
    forgetFuture(progress, now + progress.skew);
    progress.listed = listed ?? progress.listed;
    progress.look = { at: now, session, problem };
  });
  return problem;
}

type Found = Choice & { drafts: SavedDraft[]; readAt: number };

async function findArticle(env: Environment, day: Day): Promise<Found | Extract<Outcome, { kind: 'unreadable' }>> {
  const readAt = env.clock().now;
  const drafts = await env.drafts();
  if ('problem' in drafts) return { kind: 'unreadable', problem: drafts.problem };
  const facts = await env.facts();
  const choice = choose(facts, day, drafts);
  const saved = new Set(drafts.map(({ id }) => id));
  await env.update((progress) => {
    const own = facts.entries.filter(({ seriesId, role }) => seriesId === progress.seriesId && role !== 'counted');
    progress.missing = own.map(({ id }) => id).filter((id) => !saved.has(id));
    if (choice.kind === 'article') inLog(env, day, (log) => Object.assign(log, { draftId: choice.draft.id }))(progress);
  });
  return { ...choice, drafts, readAt };
}

/** The early check: finds the day's draft and has the guard judge it. It presses nothing. */
export async function check(env: Environment, day: Day): Promise<Outcome> {
  const found = await findArticle(env, day);
  if (found.kind === 'none') return { kind: 'missing', reserves: found.reserves.length };
  if (found.kind === 'article') return env.open(found.draft);
  return found.kind === 'unreadable' ? found : { kind: found.kind };
}

/** The last word before a press. It comes after the draft list was read, so a draft that left it shows as a post. */
async function objection(
  env: Environment,
  day: Day,
  draft: SavedDraft,
  drafts: SavedDraft[],
): Promise<Outcome | undefined> {
  const before = await env.facts();
  const expected = [queuedFor(before, day)?.id, logOf(before.progress, day.date).draftId];
  const vanished = expected.flatMap((id) => (id && !drafts.some((each) => each.id === id) ? id : []));
  const problem = await look(env, [...new Set(vanished)]);
  if (problem) return { kind: 'unreadable', problem };
  const facts = await env.facts();
  if (!mayPress(facts, day, env.clock().now + facts.progress.skew)) return { kind: 'cancelled' };
  // The author may have changed the queue or the reserves while the editor loaded.
  const choice = choose(facts, day, drafts);
  const chosen = choice.kind === 'article' ? choice.draft : choice.kind === 'none' ? choice.reserves[0] : undefined;
  if (chosen?.id !== draft.id) return { kind: 'cancelled' };
  return sentOn(facts, day).some(({ draftId }) => draftId !== draft.id) ? { kind: 'blocked' } : undefined;
}

async function publish(env: Environment, day: Day, draft: SavedDraft, found: Found): Promise<Outcome> {
  const opened = await env.open(draft);
  if (opened.kind !== 'ready') return opened;
  const stop = await objection(env, day, draft, found.drafts);
  if (stop) return stop;
  // Editors save as they go, so the date is put in only now that the press is certain.
  const dated = found.kind === 'none' ? await env.fillDate(day.date) : opened;
  if (dated.kind !== 'ready') return dated;
  // A clock that was set back meanwhile hides how old the reads are.
  if (env.clock().now < found.readAt) return { kind: 'cancelled' };
  const { skew, look: posts } = (await env.facts()).progress;
  return env.press(Math.min(lastPressAt(day) - skew, (posts?.at ?? 0) + POSTS_HOLD_MS, found.readAt + DRAFTS_HOLD_MS));
}

async function run(env: Environment, day: Day): Promise<Outcome> {
  const found = await findArticle(env, day);
  if (found.kind === 'article') return publish(env, day, found.draft, found);
  if (found.kind !== 'none') return found.kind === 'unreadable' ? found : { kind: found.kind };
  for (const reserve of found.reserves) {
    const outcome = await publish(env, day, reserve, found);
    const isUnfit = outcome.kind === 'preflight' || outcome.kind === 'blocked';
    if (!isUnfit || sentOn(await env.facts(), day).length > 0) return outcome;
    await env.update(inLog(env, day, (log) => log.skipped.push(reserve.id)));
  }
  return { kind: 'missing', reserves: 0 };
}

async function askGate(env: Environment, day: Day): Promise<Outcome> {
  const [attempt] = sentOn(await env.facts(), day);
  if (attempt) await env.askRetryGate(attempt);
  // If the gate opened or found the post, the attempt says so. If not, it is asked again.
  return { kind: 'cancelled' };
}

async function tryRound(env: Environment, day: Day, name: RoundName): Promise<void> {
  const note = (outcome: Outcome, waitMs: number, newTries: number): Promise<void> =>
    env.update(
      inLog(env, day, ({ rounds }, now) => {
        const { startedAt = now, tries = 0 } = rounds[name] ?? {};
        rounds[name] = { startedAt, tries: tries + newTries, outcome, nextAt: now + waitMs };
      }),
    );
  await note({ kind: 'interrupted' }, INTERRUPTED_WAIT_MS, 1);
  try {
    const outcome = await (name === 'check' ? check : name === 'gate' ? askGate : run)(env, day);
    await note(outcome, ROUNDS[name].gapMs, 0);
  } finally {
    await env.close();
  }
}

/** Carries out an action that is due. Afterwards it is no longer due, wherever the worker may have died. */
export async function perform(action: Action, env: Environment): Promise<void> {
  if (action.kind === 'look') await look(env);
  else if (action.kind === 'try') await tryRound(env, action.day, action.round);
  else {
    const name = action.kind === 'tell' ? action.alert.name : 'filled';
    const raising = action.kind === 'tell' ? { ...action, facts: await env.facts() } : undefined;
    await env.update(
      inLog(env, action.day, ({ told }, now) => Object.assign(told, { [name]: now })),
      raising,
    );
  }
}
