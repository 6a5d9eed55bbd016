import { db } from '../../../runtime/database';
import type { Credentials, Session } from '../model/api/connection';
import type { Sets } from '../model/join';
import { HOUR, MINUTE } from '../model/limits';
import type { Account, Feed, Records, Report, SourceName, SourceStatus } from '../model/model';
import type { Problem } from '../model/problem';
import type { Setup } from './setup';

/** A comparison that the background is carrying out. */
export interface Run {
  id: string;
  startedAt: number;
  stage: 'sources' | 'start' | 'list' | 'confirm' | 'explain';
  resumeAt: number;
  /** Failures of the present step. */
  failures: number;
  listed: number;
  accountId?: string;
  /** Set while Avito's limit, or a failure, holds the read up. */
  waitsFor?: 'limit' | 'retry';
}

export interface Status extends Partial<Record<SourceName, SourceStatus>> {
  /** The last comparison. Without a report, its result is unknown. */
  last?: { at: number; hasReport: boolean };
  /** How many feeds the account's Autoload profile names. */
  profileFeeds?: number;
}

export interface UploadState {
  /** The user's click, and how many live listings they agreed that the upload may take down. */
  asked?: { takesDown: number };
  /** When to try, if a try is wanted. */
  dueAt?: number;
  lastAt?: number;
  /** Why the last try started no upload. */
  problem?: Problem;
}

/** Avito allows one an hour, by its own clock. */
export const nextUploadAt = ({ lastAt = -Infinity }: UploadState): number => lastAt + HOUR + MINUTE;

/** The small ones are apart from the large ones, so that watching the first never loads the second. */
interface Values {
  setup: Setup;
  status: Status;
  run: Run;
  upload: UploadState;
  /** The stuck items of the report, in short. */
  stuck: { count: number; oldestSince?: number };
  /** Why the last look at the recoveries saw nothing. */
  checkProblem: Problem;
  credentials: Credentials;
  session: Session;
  recordsFile: Blob;
  feedFile: Blob;
  records: Records;
  /** With the file that it was read from, which is where each ad's last seen entry is until the ad leaves. */
  feed: Feed & { file: Blob };
  account: Account;
  report: Report;
}

export function load<Name extends keyof Values>(name: Name): Promise<Values[Name] | undefined> {
  return db.listingValues.get(name) as Promise<Values[Name] | undefined>;
}

export async function save<Name extends keyof Values>(name: Name, value: Values[Name] | undefined): Promise<void> {
  await (value === undefined ? db.listingValues.delete(name) : db.listingValues.put(value, name));
}

export function atomically<Result>(work: () => Promise<Result>): Promise<Result> {
  const tables = [db.listingValues, db.listingSteps, db.listingFindings, db.keptEntries, db.recoveries, db.alerts];
  return db.transaction('rw', tables, work);
}

export function amend<Name extends 'setup' | 'status' | 'upload'>(name: Name, changes: Values[Name]): Promise<void> {
  return db.transaction('rw', db.listingValues, async () => save(name, { ...(await load(name)), ...changes }));
}

export type StoredSets = Pick<Sets, 'records'> & { feed?: Values['feed'] };

/** The records and the feed, as last read. Undefined where one that is set up was not read whole. */
export async function loadSets(): Promise<StoredSets | undefined> {
  const [setup = {}, status = {}] = await Promise.all([load('setup'), load('status')]);
  if ((['records', 'feed'] as const).some((name) => setup[name] && status[name]?.count === undefined)) return undefined;
  return { records: setup.records && (await load('records')), feed: setup.feed && (await load('feed')) };
}

/** Ends the run that is under way, or puts another in its place. */
export function replaceRun(stage?: Run['stage']): Promise<void> {
  const now = Date.now();
  return atomically(async () => {
    await Promise.all([db.listingSteps.clear(), db.listingFindings.clear()]);
    await save('run', stage && { id: crypto.randomUUID(), startedAt: now, stage, resumeAt: 0, failures: 0, listed: 0 });
  });
}

/** What was read from the old source, and any consent given for it, says nothing of the new one. */
export function changeSource(name: SourceName, changes: Setup, content?: Blob | Credentials): Promise<void> {
  return atomically(async () => {
    await amend('setup', changes);
    await amend('status', { [name]: undefined });
    await amend('upload', { asked: undefined, problem: undefined });
    await replaceRun();
    if (!(name in changes)) return;
    if (name === 'account') await Promise.all([save('session', undefined), save('account', undefined)]);
    await save(name === 'account' ? 'credentials' : `${name}File`, content);
  });
}
