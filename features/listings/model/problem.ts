import { FileError } from '../../../history/files/file-error';

/** The table reader's refusals whose usual wording suits the records too. */
export const SHARED_REASONS = [
  'too-large',
  'workbook',
  'large-workbook',
  'sheets',
  'no-column',
  'two-columns',
  'quote',
  'json',
  'json-line',
] as const;

export type ProblemReason =
  | (typeof SHARED_REASONS)[number]
  | 'too-many-rows'
  | 'encoding'
  | 'empty'
  | 'no-header'
  | 'json-shape'
  | 'shifted'
  | 'rounded-id'
  | 'statuses'
  | 'no-overlap'
  | 'xml'
  | 'ampersand'
  | 'entities'
  | 'not-feed'
  | 'feed-encoding'
  | 'no-ads'
  | 'too-many-ads'
  | 'network'
  | 'http'
  | 'credentials'
  | 'refused'
  | 'rate-limit'
  | 'shape'
  | 'no-listings'
  | 'endless'
  | 'interrupted'
  | 'internal'
  | 'unread'
  | 'not-hosted'
  | 'not-verified'
  | 'nothing-to-restore'
  | 'other-feed'
  | 'more-feeds'
  | 'not-https'
  | 'no-access'
  | 'paged'
  | 'cut-row'
  | 'takes-down'
  | 'withdrawn-in-feed';

/** Why something could not be read or done. It is stored, and the page puts it into words. */
export interface Problem {
  reason: ProblemReason;
  values: (string | number)[];
  /** Which of several feeds it is about. */
  feedName?: string;
}

export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(reason: ProblemReason, ...values: Problem['values']) {
    super([reason, ...values].join(': '));
    this.problem = { reason, values };
  }
}

export function toProblem(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  if (error instanceof FileError) return { reason: error.reason as ProblemReason, values: error.values };
  return { reason: 'internal', values: [String(error)] };
}
