import { readDate } from '../../../history/files/dates';
import { type Item, isLive, joinSets, mayRestore, type Sets } from './join';
import {
  type Account,
  BITS,
  type Difference,
  type Feed,
  type Flaw,
  isStuck,
  KINDS,
  type Kind,
  type Remark,
  type Report,
  SOURCES,
} from './model';
import { COUNTED_FOR_MS, keyOf } from './outcome';
import { ProblemError } from './problem';

export interface Evidence extends Sets {
  account?: Account;
  /** When each ad that has left the feed was first missed. */
  leftAt: Map<string, number>;
  /** The Autoload profile has a feed that was not read. */
  isFeedPartial?: boolean;
  previous?: Report;
  now: number;
}

const WAITING_SECTIONS = ['date_in_future', 'publish_later', 'need_sync'];
/** Sets this large that share no id were compared by the wrong column, or belong to different shops. */
const OVERLAP_EXPECTED_FROM = 10;

function timeOf(text: string | undefined): number | undefined {
  const time = text ? readDate(text) : undefined;
  return time === 'ambiguous' ? undefined : time;
}

function whyNotLive(item: Item, { feed, account, leftAt, now }: Evidence, remark?: Remark): Kind | undefined {
  const { id, ad, listing } = item;
  if (listing?.status === 'blocked' || listing?.status === 'rejected') return listing.status;
  if (!id) return account ? 'not-live' : 'unmatched';
  if (!feed) return 'not-live';
  if (!ad) return listing || leftAt.has(id) ? 'left-feed' : 'never-in-feed';
  if ((timeOf(ad.dateEnd) ?? Infinity) < now) return 'ended';
  if (!account) return undefined;
  const isWaiting = (timeOf(ad.dateBegin) ?? 0) > now || WAITING_SECTIONS.includes(remark?.section ?? '');
  return isWaiting ? 'waiting' : 'not-in-account';
}

function kindOf(item: Item, evidence: Evidence, remark?: Remark): Kind | undefined {
  const { record, ad, listing, respelt } = item;
  const { records, feed, now } = evidence;
  const live = isLive(item);
  const isOffered = ad !== undefined && (live || (timeOf(ad.dateEnd) ?? Infinity) >= now);
  const isStopped = listing?.status === 'blocked' || listing?.status === 'rejected';
  if (record?.withdrawn) return live || isOffered ? 'withdrawn' : undefined;
  if (live && records && !record) return 'unknown-live';
  if (live && feed && !ad && listing?.adId) return 'live-not-in-feed';
  if (live) return respelt ? 'respelt' : undefined;
  if (record) return whyNotLive(item, evidence, remark) ?? (respelt ? 'respelt' : undefined);
  if (records && !(ad && isStopped)) return isOffered ? 'unknown-in-feed' : undefined;
  return isOffered || isStopped ? whyNotLive(item, evidence, remark) : undefined;
}

function remedyFor(item: Item, kind: Kind, evidence: Evidence): Difference['remedy'] {
  if (!item.id || !evidence.feed) return undefined;
  if (item.ad) return isStuck({ kind }) ? 'fix' : undefined;
  return (isStuck({ kind }) || kind === 'live-not-in-feed') && mayRestore(item, evidence) ? 'put-back' : undefined;
}

function describe(item: Item, kind: Kind, region: number, evidence: Evidence, remark?: Remark): Difference {
  const { id, avitoId, record, ad, listing, respelt } = item;
  const signs = [
    ad ? undefined : evidence.leftAt.get(id),
    isLive(item) ? undefined : listing?.finishesAt,
    kind === 'never-in-feed' ? timeOf(record?.date) : undefined,
  ];
  return {
    key: keyOf(item),
    kind,
    region,
    id,
    avitoId,
    title: record?.title || ad?.title || listing?.title || '',
    url: listing?.url,
    status: listing?.status,
    reason: remark?.text,
    detail: kind === 'ended' ? ad?.dateEnd : respelt,
    since: Math.min(evidence.now, ...signs.map((time) => time ?? Infinity)),
    remedy: remedyFor(item, kind, evidence),
  };
}

function flawsIn({ ads }: Pick<Feed, 'ads'>): Flaw[] {
  const seen = new Set<string>();
  const flawed = ads.filter(({ id }) => !id || seen.size === seen.add(id).size);
  return flawed.map(({ id, title, line, feedName }) => ({
    kind: id ? 'ad-repeated' : 'ad-no-id',
    id,
    title,
    line,
    feedName,
  }));
}

function requireOverlap(items: Item[], { records, feed, account }: Evidence): void {
  const named = records?.items.filter(({ id }) => id).length ?? 0;
  const others = feed?.ads.length ?? account?.listings.length ?? 0;
  if (Math.min(named, others) < OVERLAP_EXPECTED_FROM) return;
  if (!items.some(({ record, ad, listing }) => record && (ad || listing))) throw new ProblemError('no-overlap');
}

/** A listing can come back by itself, with no recovery to count it. */
function unstuckAmong(
  items: Item[],
  differences: Difference[],
  { previous, account, now }: Evidence,
): Report['unstuck'] {
  const before = new Map((previous?.unstuck ?? []).map((each) => [each.key, each]));
  for (const { key } of previous?.differences.filter(isStuck) ?? []) before.set(key, { key, at: now, isLive: false });
  for (const { key } of differences.filter(isStuck)) before.delete(key);
  if (before.size === 0) return [];
  return items.flatMap((item) => {
    const was = before.get(keyOf(item));
    const isWanted = item.record ? !item.record.withdrawn : Boolean(item.ad) || isLive(item);
    if (!was || was.at <= now - COUNTED_FOR_MS || !isWanted) return [];
    return account ? { ...was, isLive: isLive(item) } : was;
  });
}

/** Says where each item parts from the others. Every set that is given must have been read whole. */
export function reconcile(evidence: Evidence): Report {
  const { records, feed, account, previous, now } = evidence;
  const items = joinSets(evidence);
  requireOverlap(items, evidence);
  const remarks = new Map(account?.remarks.map((remark) => [remark.adId, remark]));
  const regions = Array<number>(8).fill(0);
  const differences: Difference[] = [];
  for (const item of items) {
    const region =
      (item.record?.withdrawn === false ? BITS.records : 0) +
      (item.ad ? BITS.feed : 0) +
      (isLive(item) ? BITS.account : 0);
    regions[region] = (regions[region] ?? 0) + 1;
    const remark = remarks.get(item.id);
    // An ad that is not in the feeds that were read may be in another.
    const known = evidence.isFeedPartial && !item.ad ? { ...evidence, feed: undefined } : evidence;
    const kind = kindOf(item, known, remark);
    if (kind) differences.push(describe(item, kind, region, known, remark));
  }
  for (const { kind, id, title, line, feedName } of [...(feed ? flawsIn(feed) : []), ...(records?.flaws ?? [])]) {
    const detail = feedName ? `${line} (${feedName})` : String(line);
    differences.push({ key: `${kind} ${detail}`, kind, region: 0, id, title, detail, since: now });
  }

  // A listing that goes from rejected to blocked has been offline all along.
  const earlier = new Map(previous?.differences.map((each) => [each.key, each]));
  for (const difference of differences) {
    const before = earlier.get(difference.key);
    if (before && (before.kind === difference.kind || (isStuck(before) && isStuck(difference)))) {
      difference.since = Math.min(difference.since, before.since);
    }
  }
  differences.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || a.since - b.since);
  return {
    at: now,
    sources: SOURCES.filter((name) => evidence[name]),
    regions,
    differences,
    unstuck: unstuckAmong(items, differences, evidence),
  };
}
