import type { Problem } from './problem';

export const SOURCES = ['records', 'feed', 'account'] as const;
export type SourceName = (typeof SOURCES)[number];

/** One item of the seller's own records. It has the feed's id, Avito's number, or both. */
export interface SellerRecord {
  id: string;
  avitoId?: string;
  title: string;
  withdrawn: boolean;
  /** As written. */
  date?: string;
}

/** Where something stands in a feed's decoded text. */
export interface Span {
  start: number;
  end: number;
}

export interface Ad extends Span {
  id: string;
  avitoId?: string;
  title: string;
  line: number;
  /** Set where there are several feeds. */
  feedName?: string;
  dateBegin?: string;
  dateEnd?: string;
}

/** A row or an ad that cannot be told from the others. */
export interface Flaw {
  kind: 'record-no-id' | 'record-repeated' | 'ad-no-id' | 'ad-repeated';
  id: string;
  title: string;
  line: number;
  feedName?: string;
}

export interface Records {
  items: SellerRecord[];
  flaws: Flaw[];
}

export interface Feed {
  /** Every ad in the file's order, with or without an id. */
  ads: Ad[];
  /** Where the root's closing tag starts. */
  closesAt: number;
}

/** The last seen feed entry of an ad that has left the feed. */
export interface KeptEntry {
  id: string;
  xml: string;
  /** When a feed was first read without it. */
  leftAt: number;
  /** A fingerprint of the address of the feed that it left. The address may be a secret. */
  feed?: string;
}

/** The item list's five, which are all that it can be asked for. */
export const LISTED_STATUSES = ['active', 'rejected', 'blocked', 'old', 'removed'] as const;

export interface Listing {
  avitoId: string;
  adId?: string;
  status: string;
  title?: string;
  url?: string;
  finishesAt?: number;
}

/** What an upload report says of one ad. */
export interface Remark {
  adId: string;
  section: string;
  text: string;
}

export interface Account {
  /** When the read began. */
  at: number;
  listings: Listing[];
  remarks: Remark[];
}

/** The seller wants these live, and they are not. */
const STUCK_KINDS = ['blocked', 'rejected', 'left-feed', 'never-in-feed', 'not-in-account', 'not-live'] as const;

/** Most urgent first. */
export const KINDS = [
  ...STUCK_KINDS,
  'live-not-in-feed',
  'withdrawn',
  'unknown-live',
  'unknown-in-feed',
  'respelt',
  'unmatched',
  'ended',
  'waiting',
  'ad-no-id',
  'ad-repeated',
  'record-no-id',
  'record-repeated',
] as const;
export type Kind = (typeof KINDS)[number];

export const isStuck = ({ kind }: { kind: Kind }): boolean => (STUCK_KINDS as readonly Kind[]).includes(kind);

/** A region of the picture is the sum of the sets that hold an item: wanted by the records, in the feed, live. */
export const BITS: Record<SourceName, number> = { records: 1, feed: 2, account: 4 };

export interface Difference {
  /** The same from one comparison to the next. */
  key: string;
  kind: Kind;
  region: number;
  id: string;
  avitoId?: string;
  title: string;
  url?: string;
  /** Avito's own status. */
  status?: string;
  /** Avito's own words. */
  reason?: string;
  /** A line's number, a date or the other spelling of an id. */
  detail?: string;
  /** The earliest time at which it is known to have been so. */
  since: number;
  /** How a recovery would start, where one can. */
  remedy?: 'put-back' | 'fix';
}

export interface Report {
  at: number;
  sources: SourceName[];
  /** How many items each region holds. */
  regions: number[];
  differences: Difference[];
  /** Items that were stuck until lately and are still wanted, with when that ended. */
  unstuck?: { key: string; at: number; isLive: boolean }[];
}

export interface SourceStatus {
  at: number;
  count?: number;
  problem?: Problem;
}
