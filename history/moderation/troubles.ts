import type { Collection } from 'dexie';
import type { Owner } from '../../core/identity';
import { db } from '../../runtime/database';
import { auditPost, reportedPosts } from '../store';
import { WATCH_MS } from './depth';
import { ACTIVE_STEPS, type Decision, isActive, type Trouble } from './model';

const active = (): Collection<Trouble> => db.troubles.where('step').anyOf(ACTIVE_STEPS);

export const countTroubles = (): Promise<number> => active().count();

export async function activeTroubles(): Promise<Trouble[]> {
  return (await active().toArray()).sort((a, b) => b.since - a.since);
}

/** A person's word. It never changes the post's state: only a read does. */
export function decideTroubles(troubles: Pick<Trouble, 'platform' | 'id'>[], step: Decision): Promise<void> {
  return db.transaction('rw', db.troubles, db.audit, async () => {
    for (const trouble of await db.troubles.bulkGet(troubles.map(({ platform, id }) => [platform, id]))) {
      if (!trouble || !isActive(trouble) || trouble.step === step) continue;
      await db.troubles.put({ ...trouble, step, untold: undefined });
      await auditPost(trouble, `post-${step}`, 0, 'person');
    }
  });
}

/** The ids that a refresh must read down to. Looking for a missing post costs the whole list, so it needs a reason. */
export async function watchedPosts({ platform, account }: Owner, now: number): Promise<string[]> {
  const troubles = await active()
    .and((trouble) => trouble.platform === platform && trouble.account === account)
    .and(({ step, state, since }) => step === 'fixed' || (state !== 'gone' && since > now - WATCH_MS))
    .toArray();
  const inReview = (await reportedPosts({ platform, account })).filter(
    ({ listedAt, reviewSince = -Infinity }) => listedAt !== undefined && reviewSince > now - WATCH_MS,
  );
  return [...new Set([...troubles, ...inReview].map(({ id }) => id))];
}
