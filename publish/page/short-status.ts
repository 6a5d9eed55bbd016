/* What the page shows of its short posts: nothing, unless a repeat was stopped or a result is in doubt. */
import type { Attempt } from '../../core/model';
import { isOpen, type PageState, pageStateOf } from '../../core/states';
import type { Scene } from '../model/overlay';
import type { Result } from '../model/view';
import { outerElement } from './boxes';
import { sideFor } from './dom';
import type { Session } from './session';
import type { ShortPosts } from './short-posts';

export interface ShortStatus {
  state?: PageState;
  scene?: Scene;
}

/** A reply that went wrong is read back first: the post may be there. */
function isInDoubt({ state, reply, lastRead }: Attempt): boolean {
  return state === 'unconfirmed' || (isOpen(state) && reply !== undefined && (lastRead?.at ?? 0) >= reply.at);
}

function sceneOf({ view }: Session, short: ShortPosts, results: Result[]): Scene | undefined {
  // A page that still holds the text has said what is wrong with it, and has lost nothing.
  const isLost = ({ attempt, hasText, isFormReply }: Result): boolean =>
    attempt.state === 'released'
      ? Boolean(isFormReply || (hasText && !attempt.acknowledged && !short.stillHolds(attempt.id)))
      : attempt.state === 'failed' && Boolean(hasText) && !short.stillHolds(attempt.id);
  const card = results.findLast((each) => !each.attempt.superseded && (isInDoubt(each.attempt) || isLost(each)));
  const { attemptId, box } = short.stopped ?? {};
  const stopped = [...results.map((each) => each.attempt), ...view.recent].find(({ id }) => id === attemptId);
  if (stopped && box?.isConnected && stopped.id !== card?.attempt.id) {
    const { left, top } = outerElement(box).getBoundingClientRect();
    return { kind: 'line', attempt: stopped, at: { left, top } };
  }
  if (!card) return undefined;
  const { attempt, hasText, isFormReply: canResend } = card;
  const shown = {
    covers: false,
    makeRoom: false,
    hasPostsPage: false,
    passive: false,
    side: sideFor(short.control ?? document.querySelector('form:has(textarea)') ?? undefined),
  };
  return { kind: 'attempt', attempt, hasText, canResend, stops: attempt.repeats, ...shown };
}

function stateOf({ id, state, nextReadAt }: Attempt, short: ShortPosts): PageState {
  if (short.stopped?.attemptId === id && !short.posted.has(id) && state === 'confirmed') return 'duplicate';
  // A script must not wait for a confirmation that will not come.
  return state === 'sent' && !nextReadAt ? 'unconfirmed' : pageStateOf(state);
}

export function shortStatusOf(session: Session, short: ShortPosts): ShortStatus {
  const results = session.view.results.filter(({ attempt, dismissed }) => attempt.quiet && !dismissed);
  const latest = session.view.results.findLast(({ dismissed }) => !dismissed)?.attempt;
  const state = latest?.quiet ? stateOf(latest, short) : undefined;
  return { state: short.unrecorded ? 'submitting' : state, scene: sceneOf(session, short, results) };
}
