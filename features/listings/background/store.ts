import { db } from '../../../runtime/database';
import type { Credentials, Session } from '../model/api/connection';
import type { Sets } from '../model/join';
import { HOUR, MINUTE } from '../model/limits';
import type { Account, Ad, Feed, Records, Report, SourceName, SourceStatus } from '../model/model';
import type { Problem } from '../model/problem';
import { type Setup, type SetupRow, shortAddress } from './setup';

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
  /** Nobody pressed anything for it. */
  isWeekly?: boolean;
  /** Set while Avito's limit, or a failure, holds the read up. */
  waitsFor?: 'limit' | 'retry';
}

export interface Status extends Partial<Record<SourceName, SourceStatus>> {
  /** The last comparison. Without a report, its result is unknown. */
  last?: { at: number; hasReport: boolean };
  /** When the user last stopped one. */
  stoppedAt?: number;
  /** The feeds that the account's Autoload profile names. */
  profileUrls?: string[];
  /** When the recoveries were last looked at. */
  checkedAt?: number;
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

/** With the file that it was read from, which is where each ad's last seen entry is until the ad leaves. */
export type StoredFeed = Feed & { file: Blob; url?: string };

/** The small ones are apart from the large ones, so that watching the first never loads the second. */
interface Values {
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
  feeds: StoredFeed[];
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
  const tables = [
    db.listingSetup,
    db.listingValues,
    db.listingSteps,
    db.listingFindings,
    db.keptEntries,
    db.recoveries,
    db.alerts,
  ];
  return db.transaction('rw', tables, work);
}

export function amend<Name extends 'status' | 'upload'>(name: Name, changes: Values[Name]): Promise<void> {
  return db.transaction('rw', db.listingValues, async () => save(name, { ...(await load(name)), ...changes }));
}

export async function loadSetup(): Promise<Setup> {
  return Object.fromEntries((await db.listingSetup.toArray()).map(({ name, value }) => [name, value]));
}

/** What was set up when a restored backup was made, and was left out of it. */
export async function loadLost(): Promise<(keyof Setup)[]> {
  return (await db.listingSetup.toArray()).filter(({ value }) => value === undefined).map(({ name }) => name);
}

export function changeSetup(changes: Setup): Promise<void> {
  const rows = Object.entries(changes).map(([name, value]) => ({ name, value }) as SetupRow);
  return db.transaction('rw', db.listingSetup, async () => {
    for (const row of rows)
      await (row.value === undefined ? db.listingSetup.delete(row.name) : db.listingSetup.put(row));
  });
}

export type StoredSets = Pick<Sets, 'records' | 'feed'> & { feeds?: StoredFeed[] };

/** Avito takes all the feeds of a profile for one. An ad then says which of them its line is in. */
export function toSets(records?: Records, feeds?: StoredFeed[]): StoredSets {
  const adsOf = ({ ads, url }: StoredFeed): Ad[] => {
    const feedName = url && feeds?.length !== 1 && shortAddress(url);
    return feedName ? ads.map((ad) => ({ ...ad, feedName })) : ads;
  };
  return { records, feeds, feed: feeds && { ads: feeds.flatMap(adsOf) } };
}

/** The records and the feeds, as last read. Undefined where one that is set up was not read whole. */
export async function loadSets(): Promise<StoredSets | undefined> {
  const [setup, status = {}] = await Promise.all([loadSetup(), load('status')]);
  if ((['records', 'feed'] as const).some((name) => setup[name] && status[name]?.count === undefined)) return undefined;
  return toSets(setup.records && (await load('records')), setup.feed && (await load('feeds')));
}

/** Ends the run that is under way, or puts another in its place. */
export function replaceRun(stage?: Run['stage']): Promise<void> {
  const now = Date.now();
  return atomically(async () => {
    await Promise.all([db.listingSteps.clear(), db.listingFindings.clear()]);
    const fresh = { id: crypto.randomUUID(), startedAt: now, resumeAt: 0, failures: 0, listed: 0 };
    // A page reads the sources by itself, so only the weekly run starts with them.
    await save('run', stage && { ...fresh, stage, isWeekly: stage === 'sources' });
  });
}

/** What was read from the old source, and any consent given for it, says nothing of the new one. */
export function changeSource(name: SourceName, changes: Setup, content?: Blob | Credentials): Promise<void> {
  return atomically(async () => {
    await changeSetup(changes);
    await amend('status', { [name]: undefined, ...(name === 'account' && { profileUrls: undefined }) });
    await amend('upload', { asked: undefined, dueAt: undefined, problem: undefined });
    await replaceRun();
    if (!(name in changes)) return;
    if (name === 'account') await Promise.all([save('session', undefined), save('account', undefined)]);
    await save(name === 'account' ? 'credentials' : `${name}File`, content);
  });
}
