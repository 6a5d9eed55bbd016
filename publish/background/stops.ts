import { PAGE_CODES } from '../../core/states';
import { auditPost } from '../../history/store';
import { dispatch } from './attempts';
import { maskText } from './hooks';
import type { Room, Seat } from './seats';
import { overrideKey } from './verdict';
import { answerView, rivalsOf, withdrawPermit } from './views';

/** A press was stopped, or the user overrode that: either is a decision for the audit log. */
export async function noteStop(room: Room, seat: Seat, overridden: boolean): Promise<void> {
  const { verdict, result, draft } = await answerView(room, seat);
  const post = verdict?.kind === 'duplicate' ? verdict.post : undefined;
  const repeated = verdict?.kind === 'locked' ? verdict.attempt : post?.attemptId === result?.id && post && result;
  if (repeated && !overridden) await dispatch(repeated.id, { type: 'repeat' });
  if ((repeated && !overridden) || !draft || (verdict?.kind !== 'duplicate' && verdict?.kind !== 'preflight')) return;

  const { kind } = verdict;
  const { platform, account } = seat;
  const subject = {
    platform,
    account,
    title: await maskText(draft.title),
    url: post?.url ?? seat.url,
    attemptId: post?.attemptId,
  };
  const rules = kind === 'preflight' ? [...new Set(verdict.failures.map(({ rule }) => rule))].join() : '';
  if (!overridden) return auditPost(subject, `${kind}-stopped`, PAGE_CODES[kind], rules);

  await auditPost(subject, `${kind}-allowed`, 0, rules || 'person');
  seat.override = { ...seat.override, [kind]: overrideKey(kind, draft, seat) };
  const tab = room.tabs[seat.tabId];
  if (tab) tab.dismissed = true;
  for (const rival of rivalsOf(room, seat)) await withdrawPermit(room, rival);
}
