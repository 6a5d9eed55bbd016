import type { Attempt, Draft, ListStatus, Post, ReadProblem } from '../../core/model';
import { postOfDraft, postWithTitle } from '../../history/store';
import type { Platform } from '../../platforms/support/platform';
import { db } from '../../runtime/database';
import { lockingAttempt } from '../model/gates';
import type { Verdict } from '../model/view';
import { preflightFailures } from './hooks';
import type { Seat } from './seats';

const DAY = 86_400_000;

/** Where editors look alike, a published draft that was opened afresh is being edited, unless nothing in it is new. */
async function isEdit(draft: Draft, post: Post): Promise<boolean> {
  const attempt = post.attemptId ? await db.attempts.get(post.attemptId) : undefined;
  if (!attempt) return draft.openedAt > post.at;
  return draft.openedAt > attempt.pressedAt && (draft.title !== attempt.title || draft.body !== attempt.body);
}

function whyUnchecked(platform: Platform, seat: Seat, list: ListStatus | undefined): ReadProblem | undefined {
  if (platform.readShownList) return (list?.readAt ?? 0) > Date.now() - DAY ? list?.problem : 'passive';
  if (!platform.readList) return 'no-list';
  return seat.accountProblem ?? list?.problem ?? (list?.completeAt && !seat.checkingUntil ? undefined : 'partial');
}

/** What an override is good for. A changed text may hold another secret. */
export function overrideKey(kind: 'duplicate' | 'preflight', { title }: Draft, { measures }: Seat): string {
  return kind === 'duplicate' ? title : `${title}\n${measures?.fingerprint}\n${measures?.secretsDigest}`;
}

/** The duplicate gate, then preflight: may this seat's draft be published now? */
export async function judge(platform: Platform, seat: Seat, draft: Draft, open: Attempt[]): Promise<Verdict> {
  if (seat.arming === 'update') return { kind: 'update' };
  const owned = { ...draft, platform: seat.platform, account: seat.account };
  const attempt = lockingAttempt(owned, open);
  if (attempt) return { kind: 'locked', attempt };
  if ((seat.checkingUntil ?? 0) > Date.now()) return { kind: 'checking' };

  const [own, titled, list] = await Promise.all([
    postOfDraft(owned, draft.draftId),
    postWithTitle(owned, platform.titleLimit),
    db.lists.get([seat.platform, seat.account]),
  ]);
  if (own && platform.editsLookNew && (await isEdit(draft, own))) return { kind: 'update' };
  const post = own ?? titled;
  const isAllowed = (kind: 'duplicate' | 'preflight'): boolean =>
    seat.override?.[kind] === overrideKey(kind, draft, seat);
  if (post && !isAllowed('duplicate')) return { kind: 'duplicate', post };
  const isBlank = !draft.title && !seat.measures?.fingerprint;
  const failures = seat.measures && !isBlank ? await preflightFailures(owned, seat.measures, seat.tabId) : [];
  if (failures.length > 0 && !isAllowed('preflight')) return { kind: 'preflight', failures };
  const overridden = post !== undefined || failures.length > 0;
  return { kind: 'ready', overridden, unchecked: whyUnchecked(platform, seat, list) };
}
