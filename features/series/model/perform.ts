import { millisecondsInMinute as MINUTE } from 'date-fns/constants';
import type { ReadProblem } from '../../../core/model';
import type { SavedDraft } from '../../../platforms/drafts/source';
import type { Day } from './calendar';
import { type Choice, choose, queuedFor } from './choice';
import type { Environment } from './environment';
import { type DayLog, logOf, type Outcome, type Progress, type RoundName, type Wording } from './model';
import type { Action } from './planner';
import { INTERRUPTED_WAIT_MS, lastPressAt, lastTryAt, mayPress, ROUNDS, refusedOn, sentOn, triedAt } from './rounds';
import { isMisdated } from './rules';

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
      if (isAhead(round.startedAt)) delete rounds[name as RoundName];
      round.triedAt = Math.min(triedAt(round), now);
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
  const choice = choose(await env.facts(), day, drafts);
  if (choice.kind === 'article')
    await env.update(inLog(env, day, (log) => Object.assign(log, { draftId: choice.draft.id })));
  return { ...choice, drafts, readAt };
}

const isSameWording = (a: Wording, b: Wording | undefined): boolean => a.title === b?.title && a.body === b.body;

/** Opens a draft, and says whether it may go out as it is saved. */
async function examine(env: Environment, day: Day, draft: SavedDraft): Promise<Outcome> {
  const now = env.clock().now + (await env.facts()).progress.skew;
  if (draft.fixedAt && isMisdated(draft, day, now)) return { kind: 'dated', at: draft.fixedAt };
  const verdict = await env.open(draft);
  // At the last try, the saved text is better than a missed day.
  if (verdict.kind !== 'ready' || now >= lastTryAt(day)) return verdict;
  const { open, elsewhere } = await env.wordings();
  return elsewhere.every((each) => isSameWording(each, open)) ? verdict : { kind: 'unsaved' };
}

/** A wording that the platform has refused is not sent again. A corrected one is no repeat. */
async function unlessRefused(env: Environment, day: Day, verdict: Outcome): Promise<Outcome> {
  const refused = refusedOn(await env.facts(), day);
  if (verdict.kind !== 'ready' || refused.length === 0) return verdict;
  const { open } = await env.wordings();
  return !open || refused.some((attempt) => isSameWording(attempt, open)) ? { kind: 'refused' } : verdict;
}

/** The early check: finds the day's draft and has the guard judge it. It presses nothing. */
export async function check(env: Environment, day: Day): Promise<Outcome> {
  const found = await findArticle(env, day);
  if (found.kind === 'none') {
    return { kind: 'missing', reserves: found.reserves.filter((each) => !isMisdated(each, day, day.runAt)).length };
  }
  if (found.kind === 'article') return unlessRefused(env, day, await examine(env, day, found.draft));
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

async function fillDate(env: Environment, day: Day, { id }: SavedDraft): Promise<Outcome> {
  await env.update(inLog(env, day, (log) => Object.assign(log, { dated: [...new Set(log.dated).add(id)] })));
  const days = Object.entries((await env.facts()).progress.days);
  const earlier = days.flatMap(([date, { dated }]) => (date !== day.date && dated?.includes(id) ? date : []));
  return env.fillDate(day.date, earlier);
}

async function publish(env: Environment, day: Day, draft: SavedDraft, found: Found): Promise<Outcome> {
  const opened = await examine(env, day, draft);
  if (opened.kind !== 'ready') return opened;
  const stop = await objection(env, day, draft, found.drafts);
  if (stop) return stop;
  // Editors save as they go, so the date is put in only now that the press is certain.
  const dated = await unlessRefused(env, day, found.kind === 'none' ? await fillDate(env, day, draft) : opened);
  if (dated.kind !== 'ready') return dated;
  // A clock that was set back meanwhile hides how old the reads are.
  if (env.clock().now < found.readAt) return { kind: 'cancelled' };
  const { skew, look: posts } = (await env.facts()).progress;
  return env.press(Math.min(lastPressAt(day) - skew, (posts?.at ?? 0) + POSTS_HOLD_MS, found.readAt + DRAFTS_HOLD_MS));
}

async function run(env: Environment, day: Day): Promise<Outcome> {
  // That tab is the author's now, and solving its captcha publishes.
  if (await env.awaitsCaptcha(day.opensAt)) return { kind: 'captcha' };
  // A reserve that was passed over may have been mended. One that was sent must stay the first in line.
  if (sentOn(await env.facts(), day).length === 0) await env.update(inLog(env, day, (log) => log.skipped.splice(0)));
  const found = await findArticle(env, day);
  if (found.kind === 'article') return publish(env, day, found.draft, found);
  if (found.kind !== 'none') return found.kind === 'unreadable' ? found : { kind: found.kind };
  for (const reserve of found.reserves) {
    const outcome = await publish(env, day, reserve, found);
    const isUnfit = ['preflight', 'blocked', 'dated'].includes(outcome.kind);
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
  await env.update((progress) => {
    progress.editedAt = undefined;
    inLog(env, day, ({ rounds }, now) => {
      const { startedAt = now, tries = 0 } = rounds[name] ?? {};
      const outcome = { kind: 'interrupted' } as const;
      rounds[name] = { startedAt, triedAt: now, tries: tries + 1, outcome, nextAt: now + INTERRUPTED_WAIT_MS };
    })(progress);
  });
  try {
    const outcome = await (name === 'check' ? check : name === 'gate' ? askGate : run)(env, day);
    await env.update(
      inLog(env, day, ({ rounds }, now) => {
        // The round is gone where its time was moved meanwhile, or the clock was found to be ahead.
        const round = rounds[name];
        if (round) Object.assign(round, { outcome, nextAt: now + ROUNDS[name].gapMs });
      }),
    );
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
