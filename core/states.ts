/** Where one press of Publish stands. */
export type AttemptState =
  | 'submitting' // The click went through; no request has been seen yet.
  | 'submitted' // A request left, or may have; the result is unknown.
  | 'unconfirmed' // Still unknown after the quick read-backs.
  | 'in-review' // Read back from the platform's review queue.
  | 'scheduled' // Read back as waiting for its time.
  | 'confirmed' // Read back as live.
  | 'rejected' // The platform's review turned it down.
  | 'failed' // The platform clearly refused the request.
  | 'not-sent' // No request left.
  | 'sent' // A short post got a normal reply. That is its normal end, unless a read confirms it.
  | 'released'; // The retry gate, a person or the site's own question allowed another publish.

/** The states in which the result is unknown and the lock holds. */
export const OPEN_STATES: AttemptState[] = ['submitting', 'submitted', 'unconfirmed'];

export function isOpen(state: AttemptState): boolean {
  return OPEN_STATES.includes(state);
}

/** The platform has the post, and it is live or on its way there. */
export function wentThrough(state: AttemptState | undefined): boolean {
  return state === 'confirmed' || state === 'in-review' || state === 'scheduled';
}

/** The press is over and left no post, so its text may be all that the user has. */
export function isLost(state: AttemptState | undefined): boolean {
  return state === 'failed' || state === 'released';
}

export type Code = 0 | 1 | 5 | 6 | 7;

/** What `<html data-publish-once>` can say, with the code beside it. */
export const PAGE_CODES = {
  ready: 0,
  confirmed: 0,
  failed: 1,
  duplicate: 5,
  'in-review': 5,
  submitting: 6,
  submitted: 6,
  unconfirmed: 6,
  // A guard that cannot see the editor vouches for nothing.
  unarmed: 6,
  preflight: 7,
} as const satisfies Record<string, Code>;

export type PageState = keyof typeof PAGE_CODES;

export function pageStateOf(state: AttemptState): PageState {
  if (state === 'not-sent' || state === 'released') return 'ready';
  if (state === 'scheduled') return 'in-review';
  if (state === 'sent') return 'submitted';
  return state === 'rejected' ? 'failed' : state;
}

export function codeOf(state: AttemptState): Code {
  return PAGE_CODES[pageStateOf(state)];
}
