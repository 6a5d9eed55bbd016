import { millisecondsInMinute as MINUTE } from 'date-fns/constants';
import type { ReadProblem } from '../../../core/model';
import type { SavedDraft } from '../../../platforms/drafts/source';
import type { Day } from './calendar';
import { type Choice, choose, queuedFor } from './choice';
import type { Desk } from './environment';
import { type DayLog, logOf, type Outcome, type Progress, type RoundName } from './model';
import type { Step } from './planner';
import { INTERRUPTED_WAIT_MS, lastPressAt, mayPress, ROUNDS, sentOn } from './rounds';

/** A `Date` header counts whole seconds, and takes a while to arrive. */
const SKEW_NOISE_MS = 5_000;
/** The computer can fall asleep between a read and the press that rests on it. */
const POSTS_HOLD_MS = 45_000;
const DRAFTS_HOLD_MS = 3 * MINUTE;

function inLog(desk: Desk, day: Day, change: (log: DayLog, now: number) => void): (progress: Progress) => void {
  return (progress) => {
    const now = desk.clock().now + progress.skew;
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
export async function look(desk: Desk, vanished: string[] = []): Promise<ReadProblem | undefined> {
  const { skew, listed, problem } = await desk.look(vanished);
  await desk.update((progress) => {
    const { now, session } = desk.clock();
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

async function findArticle(desk: Desk, day: Day): Promise<Found | Extract<Outcome, { kind: 'unreadable' }>> {
  const readAt = desk.clock().now;
  const drafts = await desk.drafts();
  if ('problem' in drafts) return { kind: 'unreadable', problem: drafts.problem };
  const facts = await desk.facts();
  const choice = choose(facts, day, drafts);
  const saved = new Set(drafts.map(({ id }) => id));
  await desk.update((progress) => {
    const own = facts.entries.filter(({ seriesId, role }) => seriesId === progress.seriesId && role !== 'counted');
    progress.missing = own.map(({ id }) => id).filter((id) => !saved.has(id));
    if (choice.kind === 'article')
      inLog(desk, day, (log) => Object.assign(log, { draftId: choice.draft.id }))(progress);
  });
  return { ...choice, drafts, readAt };
}

/** The early check: finds the day's draft and has the guard judge it. It presses nothing. */
export async function check(desk: Desk, day: Day): Promise<Outcome> {
  const found = await findArticle(desk, day);
  if (found.kind === 'none') return { kind: 'missing', reserves: found.reserves.length };
  if (found.kind === 'article') return desk.open(found.draft);
  return found.kind === 'unreadable' ? found : { kind: found.kind };
}

/** The last word before a press. It comes after the draft list was read, so a draft that left it shows as a post. */
async function objection(desk: Desk, day: Day, draft: SavedDraft, drafts: SavedDraft[]): Promise<Outcome | undefined> {
  const before = await desk.facts();
  const expected = [queuedFor(before, day)?.id, logOf(before.progress, day.date).draftId];
  const vanished = expected.flatMap((id) => (id && !drafts.some((each) => each.id === id) ? id : []));
  const problem = await look(desk, [...new Set(vanished)]);
  if (problem) return { kind: 'unreadable', problem };
  const facts = await desk.facts();
  if (!mayPress(facts, day, desk.clock().now + facts.progress.skew)) return { kind: 'cancelled' };
  // The author may have changed the queue or the reserves while the editor loaded.
  const choice = choose(facts, day, drafts);
  const chosen = choice.kind === 'article' ? choice.draft : choice.kind === 'none' ? choice.reserves[0] : undefined;
  if (chosen?.id !== draft.id) return { kind: 'cancelled' };
  return sentOn(facts, day).some(({ draftId }) => draftId !== draft.id) ? { kind: 'blocked' } : undefined;
}

async function publish(desk: Desk, day: Day, draft: SavedDraft, found: Found): Promise<Outcome> {
  const opened = await desk.open(draft);
  if (opened.kind !== 'ready') return opened;
  const stop = await objection(desk, day, draft, found.drafts);
  if (stop) return stop;
  // Editors save as they go, so the date is put in only now that the press is certain.
  const dated = found.kind === 'none' ? await desk.fillDate(day.date) : opened;
  if (dated.kind !== 'ready') return dated;
  // A clock that was set back meanwhile hides how old the reads are.
  if (desk.clock().now < found.readAt) return { kind: 'cancelled' };
  const { skew, look: posts } = (await desk.facts()).progress;
  return desk.press(Math.min(lastPressAt(day) - skew, (posts?.at ?? 0) + POSTS_HOLD_MS, found.readAt + DRAFTS_HOLD_MS));
}

async function run(desk: Desk, day: Day): Promise<Outcome> {
  const found = await findArticle(desk, day);
  if (found.kind === 'article') return publish(desk, day, found.draft, found);
  if (found.kind !== 'none') return found.kind === 'unreadable' ? found : { kind: found.kind };
  for (const reserve of found.reserves) {
    const outcome = await publish(desk, day, reserve, found);
    const isUnfit = outcome.kind === 'preflight' || outcome.kind === 'blocked';
    if (!isUnfit || sentOn(await desk.facts(), day).length > 0) return outcome;
    await desk.update(inLog(desk, day, (log) => log.skipped.push(reserve.id)));
  }
  return { kind: 'missing', reserves: 0 };
}

async function askGate(desk: Desk, day: Day): Promise<Outcome> {
  const [attempt] = sentOn(await desk.facts(), day);
  if (attempt) await desk.askRetryGate(attempt);
  // If the gate opened or found the post, the attempt says so. If not, it is asked again.
  return { kind: 'cancelled' };
}

async function tryRound(desk: Desk, day: Day, name: RoundName): Promise<void> {
  const note = (outcome: Outcome, waitMs: number, newTries: number): Promise<void> =>
    desk.update(
      inLog(desk, day, ({ rounds }, now) => {
        const { startedAt = now, tries = 0 } = rounds[name] ?? {};
        rounds[name] = { startedAt, tries: tries + newTries, outcome, nextAt: now + waitMs };
      }),
    );
  await note({ kind: 'interrupted' }, INTERRUPTED_WAIT_MS, 1);
  try {
    const outcome = await (name === 'check' ? check : name === 'gate' ? askGate : run)(desk, day);
    await note(outcome, ROUNDS[name].gapMs, 0);
  } finally {
    await desk.close();
  }
}

/** Carries out a step that is due. Afterwards it is no longer due, wherever the worker may have died. */
export async function perform(step: Step, desk: Desk): Promise<void> {
  if (step.kind === 'look') await look(desk);
  else if (step.kind === 'try') await tryRound(desk, step.day, step.round);
  else {
    const name = step.kind === 'tell' ? step.notice.name : 'filled';
    const telling = step.kind === 'tell' ? { ...step, facts: await desk.facts() } : undefined;
    await desk.update(
      inLog(desk, step.day, ({ told }, now) => Object.assign(told, { [name]: now })),
      telling,
    );
  }
}
