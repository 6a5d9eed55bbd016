// Avito's Business API and a seller's own server, built from public notes. Where the notes are silent it says so.
import { DomUtils, parseDocument } from 'htmlparser2';
import { formOf, json, jsonOf, text, withHeaders } from './http';
import type { Host, Incoming, Reply } from './types';

export const KEYS = { clientId: 'shop-client', secret: 'made-up-secret-of-the-shop' };
export const FEED_URL = 'https://seller.example/avito.xml';
export const SECOND_FEED_URL = 'https://seller.example/tables.xml';
export const RECORDS_URL = 'https://seller.example/export?format=csv';
export const WEBHOOK_URL = 'https://seller.example/hook';

const ACCOUNT = 4242;
const STATUSES = ['active', 'removed', 'old', 'blocked', 'rejected'];

interface Listing {
  id: number;
  adId?: string;
  title: string;
  status: string;
  finishTime?: string;
}

export const adXml = (id: string, title = `Диван ${id}`) =>
  `<Ad><Id>${id}</Id><Title>${title}</Title><Description><![CDATA[<p>Доставка & сборка</p>]]></Description><Price>9900</Price></Ad>`;

export const feedXml = (ads: string[], encoding = 'UTF-8') =>
  `<?xml version="1.0" encoding="${encoding}"?>\n<Ads formatVersion="3" target="Avito.ru">\n${ads.join('\n')}\n</Ads>\n`;

export class Seller implements Host {
  readonly hosts = ['seller.example'];
  feed = '';
  secondFeed = '';
  records = '';
  hooks: unknown[] = [];
  /** Answers in place of the server where it returns a reply. */
  fault?: (request: Incoming) => Reply | undefined;

  host(ids: string[]) {
    this.feed = feedXml(ids.map((id) => adXml(id)));
  }

  keep(ids: string[], statusOf = (_id: string) => 'В продаже') {
    this.records = `Выгрузка товаров\nАртикул;Название;Статус\n${ids.map((id) => `${id};Диван ${id};${statusOf(id)}\n`).join('')}`;
  }

  async handle(request: Incoming): Promise<Reply> {
    const faulty = this.fault?.(request);
    if (faulty) return faulty;
    if (request.url.href === FEED_URL) return text('application/xml', this.feed);
    if (request.url.href === SECOND_FEED_URL) return text('application/xml', this.secondFeed);
    if (request.url.href === RECORDS_URL) return text('text/csv', this.records);
    if (request.url.href !== WEBHOOK_URL || request.method !== 'POST') return text('text/plain', 'Not found', 404);
    this.hooks.push(jsonOf(request));
    return json({});
  }
}

const error = (status: number, message: string) => json({ error: { code: status, message } }, status);

export class AvitoApiSimulator implements Host {
  readonly hosts = ['api.avito.ru'];
  listings: Listing[] = [];
  /** Feed ids that moderation never lets through, with its reason. */
  banned = new Map<string, string>();
  /** Newest first. */
  uploads = [];
  feedUrls = [FEED_URL];
  /** Every request, with the status that it got. */
  log: { at: number; path: string; status: number }[] = [];
  isEmployee = false;
  lapsedTokenStatus = 403;
  fault?: (request: Incoming) => Reply | undefined;
  #tokens = new Map<string, number>();
  #calls: Record<string, number[]> = {};
  #lastUploadAt = -Infinity;
  #unshown: Listing[] = [];

  constructor(
    private readonly seller: Seller,
    private readonly now = () => Date.now(),
  ) {}

  add(adId: string | undefined, status = 'active'): Listing {
    const listing = { id: 7_000_000_001 + this.listings.length, adId, title: `Диван ${adId ?? 'ручной'}`, status };
    this.listings.push(listing);
    return listing;
  }

  listing = (adId: string) => this.listings.findLast((each) => each.adId === adId);
  count = (path: string) => this.log.filter((call) => call.path === path).length;
  revokeTokens = () => this.#tokens.clear();

  /** What the profile's schedule does, and what a request does. The feed is fetched at this moment. */
  startUpload() {
    const { children } = parseDocument(this.seller.feed + this.seller.secondFeed, { xmlMode: true });
    const ids = DomUtils.getElementsByTagName('Id', children).map((node) => DomUtils.textContent(node).trim());
    const started_at = new Date(this.now()).toISOString();
    this.uploads.unshift({ upload_id: 900 + this.uploads.length, status: 'processing', started_at, events: [], ids });
  }

  /** The report is complete, but what it publishes is not in the account until `showPublished`. */
  finishUpload() {
    const [upload] = this.uploads;
    const known = new Map(this.listings.map((listing) => [listing.adId, listing]));
    const item = (ad_id, slug, listing, messages = []) => ({
      ad_id,
      avito_id: listing?.id ?? null,
      avito_status: slug.startsWith('success') ? 'active' : (listing?.status ?? null),
      section: { slug, title: slug },
      messages,
    });
    upload.items = upload.ids.map((id) => {
      const listing = known.get(id);
      const description = this.banned.get(id);
      if (description) {
        const slug = listing ? `error_${listing.status}` : 'error_params';
        return item(id, slug, listing, [{ title: 'Не опубликовано', description }]);
      }
      if (listing?.status === 'active') return item(id, 'success_skipped', listing);
      this.#unshown.push(listing ?? this.add(id, 'under review'));
      return item(id, listing ? 'success_activated' : 'success_added', listing ?? this.listings.at(-1));
    });
    // The feed is the whole wanted state.
    const wanted = new Set(upload.ids);
    for (const listing of this.listings) {
      if (!listing.adId || wanted.has(listing.adId) || listing.status !== 'active') continue;
      listing.status = 'old';
      upload.items.push(item(listing.adId, 'removed_complete', listing));
    }
    upload.status = upload.items.some(({ messages }) => messages.length > 0) ? 'success_warning' : 'success';
  }

  failUpload(description: string) {
    Object.assign(this.uploads[0], { status: 'error', events: [{ description }] });
  }

  showPublished() {
    for (const listing of this.#unshown.splice(0)) listing.status = 'active';
  }

  async handle(request: Incoming): Promise<Reply> {
    const reply = this.fault?.(request) ?? this.#answer(request);
    this.log.push({ at: this.now(), path: request.url.pathname, status: reply.status });
    return reply;
  }

  #answer(request: Incoming): Reply {
    const { pathname: path, searchParams: query } = request.url;
    if (path === '/token' && request.method === 'POST') return this.#grant(formOf(request));
    const expiresAt = this.#tokens.get(request.headers.authorization?.replace('Bearer ', ''));
    if (!(expiresAt > this.now())) return error(this.lapsedTokenStatus, 'invalid access token');
    if (path === '/autoload/v1/upload' && request.method === 'POST') return this.#upload();
    if (request.method !== 'GET') return error(405, 'method not allowed');
    if (path === '/core/v1/accounts/self') return json({ id: ACCOUNT, name: 'Магазин', email: 'shop@seller.example' });
    if (path === '/core/v1/items') return this.#limited('list', 25, () => this.#list(query));
    const [, account, number] = /^\/core\/v1\/accounts\/(\d+)\/items\/(\d+)\/$/.exec(path) ?? [];
    if (Number(account) === ACCOUNT) return this.#limited('item', 500, () => this.#item(Number(number)));
    if (path === '/autoload/v2/profile') {
      return json({
        autoload_enabled: true,
        feeds_data: this.feedUrls.map((feed_url) => ({ feed_name: 'main', feed_url })),
      });
    }
    if (path === '/autoload/v2/items/ad_ids')
      return this.#pairs(query, (id) => ({ ad_id: this.#numbered(Number(id))?.adId ?? null, avito_id: Number(id) }));
    if (path === '/autoload/v2/items/avito_ids')
      return this.#pairs(query, (id) => ({ ad_id: id, avito_id: this.listing(id)?.id ?? null }));
    if (/^\/autoload\/v[23]\/reports/.test(path)) return error(410, 'gone');
    const shown = ({ ids, items, ...upload }) => upload;
    if (path === '/autoload/v4/uploads')
      return json({ uploads: this.uploads.slice(0, Number(query.get('perPage') ?? 10)).map(shown) });
    const [, name, wantsItems] = /^\/autoload\/v4\/uploads\/(current|last_successful)(\/items)?$/.exec(path) ?? [];
    // An upload that has handled no ad yet is not the current one.
    const upload = name && this.uploads.find(({ items }) => items);
    if (!upload) return error(404, 'not found');
    return wantsItems ? this.#report(upload.items, query) : json(shown(upload));
  }

  #grant(form: URLSearchParams): Reply {
    const given = [form.get('grant_type'), form.get('client_id'), form.get('client_secret')];
    if (given.join() !== ['client_credentials', KEYS.clientId, KEYS.secret].join()) return error(401, 'unauthorized');
    const access_token = `token-${this.log.length}`;
    this.#tokens.set(access_token, this.now() + 86_400_000);
    return json({ access_token, token_type: 'Bearer', expires_in: 86_400 });
  }

  /** The notes do not say how a minute is counted. Any sixty seconds is the strictest reading. */
  #limited(name: string, limit: number, answer: () => Reply): Reply {
    const recent = (this.#calls[name] ?? []).filter((at) => at > this.now() - 60_000);
    const isAllowed = recent.length < limit;
    this.#calls[name] = isAllowed ? [...recent, this.now()] : recent;
    const headers = { 'X-RateLimit-Limit': limit, 'X-RateLimit-Remaining': limit - this.#calls[name].length };
    return withHeaders(isAllowed ? answer() : error(429, 'too many requests'), headers);
  }

  #numbered = (id: number) => this.listings.find((listing) => listing.id === id);
  #url = ({ id }: Listing) => `https://www.avito.ru/moskva/mebel/divan_${id}`;

  #list(query: URLSearchParams): Reply {
    const [page, per_page] = [Number(query.get('page') ?? 1), Number(query.get('per_page') ?? 25)];
    const statuses = (query.get('status') ?? 'active').split(',');
    if (!(page >= 1 && per_page < 100) || statuses.some((status) => !STATUSES.includes(status)))
      return error(400, 'bad request');
    const all = this.isEmployee ? [] : this.listings.filter(({ status }) => statuses.includes(status));
    const resources = all
      .slice((page - 1) * per_page, page * per_page)
      .map((each) => ({ id: each.id, title: each.title, status: each.status, url: this.#url(each), price: 9900 }));
    return json({ meta: { page, per_page }, resources });
  }

  #item(id: number): Reply {
    const listing = this.#numbered(id);
    // There is no status for a listing under review, and the notes do not say what is answered for one.
    if (!STATUSES.includes(listing?.status)) return json({ status: 'not_found' });
    const { status, adId = null, finishTime = null } = listing;
    return json({ status, url: this.#url(listing), autoload_item_id: adId, start_time: null, finish_time: finishTime });
  }

  #pairs(query: URLSearchParams, pair: (id: string) => object): Reply {
    return query.get('query')
      ? json({ items: query.get('query').split(',').map(pair) })
      : error(400, 'query is required');
  }

  /** One client saw the page size fixed at 20, whatever it asked for. */
  #report(items, query: URLSearchParams): Reply {
    const ids = query.get('query')?.split(',');
    const found = items.filter(({ ad_id }) => !ids || ids.includes(ad_id));
    const page = Number(query.get('page') ?? 1);
    const meta = { page, perPage: 20, pages: Math.ceil(found.length / 20), total: found.length };
    return json({ items: found.slice((page - 1) * 20, page * 20), meta });
  }

  /** The reply to a request that comes too early is not known; 429 is a guess. */
  #upload(): Reply {
    if (this.now() - this.#lastUploadAt < 3_600_000) return error(429, 'too early');
    this.#lastUploadAt = this.now();
    this.startUpload();
    return { status: 200 };
  }
}

/** A shop whose three sets agree. */
export function stockShop(seller: Seller, avito: AvitoApiSimulator, size: number): string[] {
  const ids = Array.from({ length: size }, (_, index) => String(index + 1).padStart(6, '0'));
  seller.host(ids);
  seller.keep(ids);
  for (const id of ids) avito.add(id);
  return ids;
}
