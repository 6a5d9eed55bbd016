import { type Ad, type Feed, LISTED_STATUSES, type Listing, type Records, type SellerRecord } from './model';

export interface Sets {
  records?: Records;
  feed?: Pick<Feed, 'ads'>;
  account?: { listings: Listing[] };
}

/** One thing for sale, as each set knows it. */
export interface Item {
  /** The feed's id. A listing made by hand has none. */
  id: string;
  avitoId?: string;
  record?: SellerRecord;
  ad?: Ad;
  listing?: Listing;
  /** The records' id, where it equals the feed's only as a number. */
  respelt?: string;
}

function rank({ status }: Listing): number {
  const place = (LISTED_STATUSES as readonly string[]).indexOf(status);
  return place < 0 ? LISTED_STATUSES.length : place;
}

/** Undoes what taking an id for a number does to it: zeros dropped in front, digits grouped, ".0" added. */
export function asNumber(id: string): string {
  return /^[\d\s,.'’]+$/.test(id) ? id.replace(/^0+(?=\d)|[.,]0{1,2}$|\D(?=\d{3})/g, '') : id;
}

/** Ids that are equal only as numbers are one thing to ask about, and not a lost ad beside a stray one. */
function pairRespelt(items: Item[]): Item[] {
  const strays = new Map<string, Item | undefined>();
  for (const item of items) {
    if (item.record || !item.id) continue;
    const bare = asNumber(item.id);
    strays.set(bare, strays.has(bare) ? undefined : item);
  }
  return items.filter(({ id, record, ad, listing }) => {
    const twin = record && !ad && !listing && strays.get(asNumber(id));
    if (!twin || twin.record) return true;
    Object.assign(twin, { record, respelt: id });
    return false;
  });
}

/** Ids are compared as text. Avito's number ties together what has no feed id in common. */
export function joinSets({ records, feed, account }: Sets): Item[] {
  const items: Item[] = [];
  const byId = new Map<string, Item>();
  const byNumber = new Map<string, Item>();
  const itemFor = (id: string, avitoId?: string): Item => {
    const numbered = avitoId ? byNumber.get(avitoId) : undefined;
    let item = byId.get(id) ?? (id && numbered?.id ? undefined : numbered);
    if (!item) {
      item = { id };
      items.push(item);
    }
    item.id ||= id;
    item.avitoId ||= avitoId;
    if (id) byId.set(id, item);
    if (avitoId && !numbered) byNumber.set(avitoId, item);
    return item;
  };

  for (const ad of feed?.ads ?? []) if (ad.id) itemFor(ad.id, ad.avitoId).ad ??= ad;
  for (const listing of account?.listings ?? []) {
    const item = itemFor(listing.adId ?? '', listing.avitoId);
    // An ad that was published twice is as live as its best listing.
    if (!item.listing || rank(listing) < rank(item.listing)) Object.assign(item, { listing, avitoId: listing.avitoId });
  }
  for (const record of records?.items ?? []) {
    const { id, avitoId = '' } = record;
    // Avito's own export uses a listing's number as its id.
    const item = (!id && byId.get(avitoId)) || itemFor(id, record.avitoId);
    if (!item.record?.withdrawn) item.record = record;
  }
  return records ? pairRespelt(items) : items;
}

export const isLive = ({ listing }: Item): boolean => listing?.status === 'active';

/** Without records, only the seller's click says so. With them, they must hold this very id and not withdraw it. */
export const mayRestore = (item: Item | undefined, { records }: Sets): boolean =>
  !records || (item?.record?.withdrawn === false && item.respelt === undefined);

export const itemsById = (sets: Sets): Map<string, Item> => new Map(joinSets(sets).map((item) => [item.id, item]));
