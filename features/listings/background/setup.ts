import { SOURCES, type SourceName } from '../model/model';
import type { RecordOptions } from '../model/records';

export type Origin =
  | { kind: 'file'; name: string; chosenAt: number }
  | { kind: 'url'; url: string }
  | { kind: 'history'; account: string };

/** An address can hold a password or a token, so none of this enters a backup. */
export interface Setup {
  records?: Origin;
  recordOptions?: RecordOptions;
  feed?: Exclude<Origin, { kind: 'history' }>;
  /** The secret is stored apart, and only the background reads it. */
  account?: { clientId: string };
  weeklyOff?: boolean;
  webhook?: string;
  /** The standing opt-in to uploads. */
  uploadsUnasked?: boolean;
}

export const sourcesOf = (setup: Setup): SourceName[] => SOURCES.filter((name) => setup[name]);

/** A chosen file is a copy, which a week later says nothing new. */
export const canRunUnattended = (setup: Setup): boolean =>
  sourcesOf(setup).length > 1 && setup.records?.kind !== 'file' && setup.feed?.kind !== 'file';
