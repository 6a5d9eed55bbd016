import type { BackedUpTable } from '../history/data/backup-tables';

export interface Job {
  /** `Infinity` says that the job is running now, and must be looked at again if the worker dies. */
  dueAt: number;
  start(): Promise<unknown>;
}

/** How a feature beside the guard plugs into the background. */
export interface Feature {
  /** Adds listeners. Called at once at each start of the worker. */
  listen?(): void;
  /** All pending work, derived from the database. Asked after every change, so a started job must stop being due. */
  jobs?(now: number): Promise<Job[]>;
  /** Answers a request from one of the extension's own pages. It is not yet validated. */
  handle?(request: unknown): Promise<unknown>;
}

export interface FeatureTables {
  stores: Record<string, string>;
  backedUp: Record<string, BackedUpTable>;
  /** Tables of secrets and of derived data. */
  notBackedUp?: string[];
}
