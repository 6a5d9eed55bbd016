import type { Attempt } from '../../core/model';
import { isLost, isOpen, wentThrough } from '../../core/states';
import { db } from '../../runtime/database';

/** Unconfirmed posts, lost texts, and unseen rejections that are not already shown as a trouble of their post. */
export async function attemptsNeedingAttention(): Promise<Attempt[]> {
  const [open, texts] = await Promise.all([
    db.attempts.where('state').anyOf('unconfirmed', 'rejected').toArray(),
    db.texts.toArray(),
  ]);
  const ofTexts = await db.attempts.bulkGet(texts.map(({ attemptId }) => attemptId));
  const lost = ofTexts.flatMap((attempt) => (attempt && isLost(attempt.state) ? attempt : []));
  const unseen = [...open, ...lost].filter((attempt) => !attempt.acknowledged);
  const troubles = await db.troubles.bulkGet(unseen.map(({ platform, post }) => [platform, post?.id ?? '']));
  return unseen.filter((_, index) => !troubles[index]).sort((a, b) => b.changedAt - a.changedAt);
}

/** What was confirmed or taken into review on the user's local day, below what is still under way. */
export async function attemptsOfToday(now: number): Promise<Attempt[]> {
  const midnight = new Date(now).setHours(0, 0, 0, 0);
  const attempts = await db.attempts.where('changedAt').aboveOrEqual(midnight).reverse().toArray();
  return attempts
    .filter(({ state, quiet }) => !quiet && (wentThrough(state) || state === 'submitted'))
    .sort((a, b) => Number(isOpen(b.state)) - Number(isOpen(a.state)));
}
