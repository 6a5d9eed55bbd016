import type { Table } from 'dexie';
import { z } from 'zod';
import { POST_STATES } from '../../core/model';

/** Something that happened to a post after it was published. A post has at most one: the latest. */
export const troubleRecord = z.object({
  platform: z.string().min(1),
  id: z.string().min(1),
  account: z.string(),
  title: z.string(),
  url: z.string(),
  attemptId: z.string().optional(),
  kind: z.enum(['rejected', 'blocked', 'missing', 'slow-review', 'missed-schedule', 'unchecked-schedule']),
  /** The platform's own words. */
  reason: z.string().optional(),
  since: z.number().min(0).max(8.64e15),
  /** What the latest read showed. */
  state: z.enum(POST_STATES),
  step: z.enum([
    'open',
    'fixed', // The user's word. The post is not live for it.
    'live-again', // Only a read leads here.
    'deleted', // The user removed it on purpose.
    'dismissed', // The user has seen it, and leaves it so.
  ]),
  /** Set until its alert has been raised. */
  untold: z.literal(1).optional(),
});

export type Trouble = z.infer<typeof troubleRecord>;

declare module '../../runtime/database' {
  interface Tables {
    troubles: Table<Trouble, [platform: string, id: string]>;
  }
}

export type Decision = Extract<Trouble['step'], 'fixed' | 'deleted' | 'dismissed'>;

/** The steps at which a trouble needs attention. */
export const ACTIVE_STEPS: Trouble['step'][] = ['open', 'fixed'];

export const isActive = ({ step }: Trouble): boolean => ACTIVE_STEPS.includes(step);
