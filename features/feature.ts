import type { GuardHooks } from '../publish/background/hooks';
import type { JobSource } from '../runtime/jobs';
import type { Handlers } from '../runtime/messaging';

/** What a feature's `background/feature.ts` exports as `feature`. */
export interface Feature {
  /** Adds listeners. Called at once at each start of the worker. */
  listen?(): void;
  jobSources?: JobSource[];
  commands?: Handlers;
  guardHooks?: GuardHooks;
}
