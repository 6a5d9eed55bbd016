/** Why a row of an import is left out. */
export const SKIP_REASONS = [
  'no-title',
  'long-title',
  'shifted',
  'no-platform',
  'platform',
  'account',
  'state',
  'unpublished',
  'date',
  'repeated',
  'known',
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

export interface Skipped {
  number: number;
  title: string;
  reason: SkipReason;
  /** The cell at fault. */
  value: string;
}
