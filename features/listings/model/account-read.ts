// Reading an account takes minutes, so it is a queue of small requests, each stored with its result.
//
//   list      every page of every status, and the feed id of each listing
//   confirm   whatever is wanted and was not listed, one by one: pages shift while they are read, and have no total
//   explain   what the upload reports say of the ads that are not live
import { type AvitoApi, queriesOf, type ReportName } from './api/endpoints';
import { type Item, isLive, joinSets, type Sets } from './join';
import { MAX_ACCOUNT_LISTINGS } from './limits';
import type { Listing, Remark } from './model';
import { ProblemError } from './problem';

/** One call each, and they only add a date, so a feed that has collapsed does not cost thousands. */
const MAX_DATED = 200;

export type AccountRequest =
  | { kind: 'page'; page: number; listed: number; previous?: string }
  | { kind: 'name'; listings: Listing[] }
  | { kind: 'look-up'; adIds: string[] }
  | { kind: 'listing'; avitoId: string; adId?: string }
  | { kind: 'remarks'; report: ReportName; adIds: string[] }
  | { kind: 'profile' };

export interface Findings {
  listings?: Listing[];
  remarks?: Remark[];
  feedUrls?: string[];
}

export const FIRST_REQUESTS: AccountRequest[] = [{ kind: 'page', page: 1, listed: 0 }];

/** These add explanations. The three sets are whole without them. */
export const isOptional = ({ kind }: AccountRequest): boolean => kind === 'remarks' || kind === 'profile';

async function readPage(
  api: AvitoApi,
  { page, listed, previous }: AccountRequest & { kind: 'page' },
): Promise<AccountRequest[]> {
  const listings = await api.listPage(page);
  // An employee's key gets an empty list, which must not read as an account that has lost everything.
  if (listings.length === 0 && page === 1) throw new ProblemError('no-listings');
  // Only an empty page is the end: the server may give fewer rows than asked.
  if (listings.length === 0) return [];
  const numbers = listings.map(({ avitoId }) => avitoId);
  if (numbers.join() === previous || listed > MAX_ACCOUNT_LISTINGS) throw new ProblemError('endless');
  return [
    ...queriesOf(numbers).map(
      (query): AccountRequest => ({
        kind: 'name',
        listings: listings.filter(({ avitoId }) => query.includes(avitoId)),
      }),
    ),
    { kind: 'page', page: page + 1, listed: listed + listings.length, previous: numbers.join() },
  ];
}

export async function sendRequest(
  request: AccountRequest,
  api: AvitoApi,
  accountId: string,
): Promise<Findings & { next?: AccountRequest[] }> {
  switch (request.kind) {
    case 'page':
      return { next: await readPage(api, request) };
    case 'name': {
      const numbers = request.listings.map(({ avitoId }) => avitoId);
      const names = new Map((await api.pairs('ad_ids', numbers)).map(({ avitoId, adId }) => [avitoId, adId]));
      return { listings: request.listings.map((listing) => ({ ...listing, adId: names.get(listing.avitoId) })) };
    }
    case 'look-up':
      return { next: (await api.pairs('avito_ids', request.adIds)).map((pair) => ({ kind: 'listing', ...pair })) };
    case 'listing': {
      const listing = await api.listing(accountId, request.avitoId);
      return { listings: listing && [{ ...listing, adId: listing.adId ?? request.adId }] };
    }
    case 'remarks': {
      const remarks = await api.remarks(request.report, request.adIds);
      // An upload that is still running has not reached every ad.
      const adIds = request.adIds.filter((id) => !remarks.some(({ adId }) => adId === id));
      const asksAgain = request.report === 'current' && adIds.length > 0;
      return { remarks, next: asksAgain ? [{ kind: 'remarks', report: 'last_successful', adIds }] : [] };
    }
    case 'profile':
      return { feedUrls: await api.feedUrls() };
  }
}

/** A later finding about a listing adds to an earlier one. */
export function gatherListings(findings: Findings[]): Listing[] {
  const byNumber = new Map<string, Listing>();
  for (const listing of findings.flatMap(({ listings = [] }) => listings)) {
    const known = byNumber.get(listing.avitoId);
    byNumber.set(listing.avitoId, known ? { ...known, ...listing, url: listing.url ?? known.url } : listing);
  }
  return [...byNumber.values()];
}

function wantedButNotLive(sets: Sets): Item[] {
  const isWanted = ({ record, ad, listing }: Item): boolean =>
    record ? !record.withdrawn : Boolean(ad) || listing?.status === 'blocked' || listing?.status === 'rejected';
  return joinSets(sets).filter((item) => isWanted(item) && !isLive(item));
}

export function confirmingRequests(sets: Sets): AccountRequest[] {
  const items = wantedButNotLive(sets);
  const unlisted = items.filter(({ listing }) => !listing);
  const listed = items.filter(({ listing }) => listing).slice(0, MAX_DATED);
  return [
    ...queriesOf(unlisted.map(({ id }) => id)).map((adIds): AccountRequest => ({ kind: 'look-up', adIds })),
    ...[...unlisted, ...listed].flatMap(({ avitoId, listing }): AccountRequest[] =>
      avitoId ? [{ kind: 'listing', avitoId, adId: listing?.adId }] : [],
    ),
  ];
}

export function explainingRequests(sets: Sets): AccountRequest[] {
  const queries = queriesOf(wantedButNotLive(sets).map(({ id }) => id));
  return [
    { kind: 'profile' },
    ...queries.map((adIds): AccountRequest => ({ kind: 'remarks', report: 'current', adIds })),
  ];
}
