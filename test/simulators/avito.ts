// Avito: one button marker for every step, a multipart publish, and a cabinet that words addresses in its own way.
import type { Page } from 'puppeteer-core';
import { escapeHtml, html, json, jsonOf } from './http';
import { pageOf, Simulator } from './simulator';
import type { Row } from './store';
import type { Account, Faults, Incoming, Post, PostState } from './types';
import { clickOn, replaceText } from './user';

const ORIGIN = 'https://www.avito.ru';
const PROFILE_IDS = { alice: 210_000_001, bob: 210_000_002 };
const USUAL_ADDRESS = 'Москва, Тверская улица, 7';
const PAGE_SIZE = 10;
// The tab for listings in review is unknown, so they are in none.
const TABS: Record<string, PostState> = { active: 'live', old: 'deleted' };
const FIREWALL = '<div class="firewall-container"><h2>Доступ ограничен: проблема с IP</h2></div>';

const listingOf = ({ id, title, url, state, address = USUAL_ADDRESS }: Row) => ({
  id: Number(id),
  itemId: Number(id),
  title,
  url: new URL(url).pathname,
  ...(state === 'live' ? { status: 'active', statusId: 4 } : { status: 'old', statusId: 11 }),
  // Its real wording is unknown. This assumes the worst: not the form's.
  geo: { formattedAddress: address.replace(/(\S+) улица/, 'ул. $1') },
});

const editor =
  (row?: Row) =>
  ({ title, body }) =>
    `
<div sim="category" ${row ? 'hidden' : ''}><button data-marker="category-wizard/button">Велосипеды</button></div>
<div sim="form" ${row ? '' : 'hidden'}>
  <header sim="bar"><input sim="title" name="title" data-marker="title-field-23/input" value="${title}"></header>
  <div sim="body" data-marker="description-html-editor" contenteditable="true">${body}</div>
  <p><input sim="place" data-marker="geo/search-input">
    <input sim="address" type="hidden" name="address" value="${escapeHtml(row?.address ?? USUAL_ADDRESS)}">
    <span data-marker="geo/field/suggest"><button sim="suggestion" data-marker="geo/field/custom-option(0)" hidden></button></span></p>
</div>
<button sim="publish" data-marker="item-edit/button-next">${row && row.state !== 'draft' ? 'Сохранить' : 'Продолжить'}</button>
<button sim="save" data-marker="item-creator/save-and-exit">Сохранить и выйти</button>`;

export class Avito extends Simulator {
  readonly id = 'avito';
  readonly origin = ORIGIN;
  readonly hosts = ['www.avito.ru'];
  readonly listUrl = `${ORIGIN}/profile/items/active`;
  protected readonly newPostPath = '/additem';
  protected readonly sessionCookie = { name: 'sessid', domain: 'avito.ru' };
  protected readonly ownFaults: (keyof Faults)[] = ['review'];

  constructor() {
    super({
      ids: (serial) => ({ id: String(7_700_000_000 + serial), draftId: String(900_000 + serial) }),
      url: (id) => `${ORIGIN}/moskva/velosipedy/velosiped_${id}`,
    });
  }

  protected route(request: Incoming, user?: Account) {
    const { pathname, searchParams } = request.url;
    if (pathname === '/web/1/serp/profile/items') return this.#list(jsonOf(request).searchQuery, user);
    if (request.method === 'POST') return this.#write(request, user);
    if (!user) return this.signInPage();
    if (pathname === '/web/1/profiles/list')
      return json({ result: { profiles: [{ profileId: PROFILE_IDS[user], isCurrent: true }] } });

    const row =
      this.store.get(pathname.split('/items/edit/')[1]) ?? this.store.byDraft(searchParams.get('draftId'), user);
    if (row || pathname === '/additem') return this.editorPage('avito.js', editor(row), row);
    // The page after a publish sells promotion, with a button like the form's.
    return this.page({ title: 'Авито', body: '<h1>Продвижение</h1><button>Продолжить</button>' });
  }

  async #write({ url, headers, body }: Incoming, user?: Account) {
    const form = Object.fromEntries(
      await new Response(body, { headers: { 'content-type': headers['content-type'] } }).formData(),
    );
    const typed = { title: form.title, body: form.description, draftId: form.draftId, address: form.address };
    const accepted = ({ id }: Row) => json({ status: 'ok', result: { item: { id: Number(id) } } });
    if (url.pathname === '/item-add/submit/v2') {
      return this.takePost(user, typed, { accepted, refuse: () => json({}), signInWall: () => this.signInPage() });
    }
    if (!user) return this.signInPage();
    if (url.pathname === '/item-edit/submit/v2') return accepted(this.updatePost(this.store.get(form.itemId), typed));
    return url.pathname === '/web/2/item/draft/save'
      ? json({ draftId: this.keepDraft(user, typed).draftId })
      : html('404', 404);
  }

  #list(searchQuery: string, user?: Account) {
    const [, tab, number] = searchQuery.match(/^\/profile\/items\/(\w+)\/all\?p=(\d+)$/);
    const page = Number(number);
    const answer = (rows: Row[], name = 'itemsList') =>
      json({
        userId: PROFILE_IDS[user],
        tabs: { currentTab: tab },
        pager: { current: page, pages: Math.ceil(rows.length / PAGE_SIZE) },
        items: { [name]: pageOf(rows, page, PAGE_SIZE).map(listingOf), totalCount: rows.length },
      });
    const rows = this.store.list(user, [TABS[tab]]);
    return this.traffic.list(page, {
      rows: () => (user ? answer(rows) : this.signInPage()),
      empty: () => answer([]),
      'signed-out': () => this.signInPage(),
      'changed-shape': () => answer(rows, 'list'),
      firewall: () => html(FIREWALL, 403),
    });
  }

  protected editPath({ id }: Post) {
    return `/items/edit/${id}`;
  }

  /** Stops at the first step, where the marked button only confirms the category. */
  openCategoryStep(page: Page) {
    return this.visit(page, this.newPostPath);
  }

  async open(page: Page) {
    await this.openCategoryStep(page);
    await this.click(page);
    await this.editorReady(page);
  }

  /** Typing alone chooses nothing. */
  async chooseAddress(page: Page, address: string) {
    await replaceText(page, '[sim=place]', address);
    await clickOn(page, '[sim=suggestion]');
  }
}
