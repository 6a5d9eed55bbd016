// iThelp's Ironman editor: a plain form with a full navigation. The own list shows drafts and deleted posts too.
import type { Page } from 'puppeteer-core';
import { escapeHtml, formOf, html, json, redirect, text } from './http';
import { EDITOR_TEMPLATES, type PageParts, Simulator } from './simulator';
import type { Row } from './store';
import type { Account, Faults, Incoming, Post, Reply } from './types';
import { clickOn, isVisible, waitVisible } from './user';

const ORIGIN = 'https://ithelp.ithome.com.tw';
const LOGIN_URL = 'https://member.ithome.com.tw/login';
const USER_IDS = { alice: '20100001', bob: '20100002' };
const SERIES = '9001';
const TOKEN = 'c2ltdWxhdGVk';
const PAGE_SIZE = 10;
const BADGES = {
  draft: '<span class="title-badge title-badge--draft">草稿</span>',
  deleted: '<span class="title-badge title-badge--delete">已刪除</span>',
};

const taipeiTime = (at: number) => new Date(at + 8 * 3_600_000).toISOString().slice(0, 19).replace('T', ' ');

const listRow = (row: Row) => `
<div class="qa-list profile-list">
  <h3 class="qa-list__title">${BADGES[row.state] ?? ''}
    <a href="
      ${row.url}${row.state === 'draft' ? '/draft' : ''}
      " class="qa-list__title-link">
      ${escapeHtml(row.title || '(沒有標題)')}
    </a>
  </h3>
  <a title="${taipeiTime(row.at)}" class="qa-list__info-time">${taipeiTime(row.at).slice(0, 10)}</a>
</div>`;

const draftButtons = (row: Row) => `
<button sim="save" type="submit" class="btn btn-draft save-group__btn">儲存草稿</button>
<button sim="opener" type="button" class="btn save-group__dropdown-toggle">▾</button>
<ul sim="panel" class="dropdown-menu" hidden><li>
  <button sim="publish" type="submit" id="createSubmitBtn" formaction="${row.url}/publish"
    class="save-group__dropdown-btn save-group__dropdown-btn--publish">發表文章</button>
</li></ul>`;

const UPDATE_BUTTON = '<button sim="publish" type="submit" id="updateSubmitBtn" class="btn">更新文章</button>';

export class Ithelp extends Simulator {
  readonly id = 'ithelp';
  readonly origin = ORIGIN;
  readonly hosts = ['ithelp.ithome.com.tw', 'member.ithome.com.tw'];
  protected readonly newPostPath = `/2026ironman/create/${SERIES}`;
  protected readonly sessionCookie = { name: 'ithelp_session', domain: 'ithome.com.tw' };
  protected readonly ownFaults: (keyof Faults)[] = ['checkForbid'];
  /** Validation messages by draft, shown once after the redirect. */
  #flash = new Map<string, string>();

  constructor() {
    super({
      ids: (serial) => ({ id: String(10_400_000 + serial), draftId: String(10_400_000 + serial) }),
      url: (id) => `${ORIGIN}/articles/${id}`,
    });
  }

  get listUrl() {
    return `${ORIGIN}/users/${USER_IDS[this.account]}/articles`;
  }

  protected route(request: Incoming, user?: Account): Reply | Promise<Reply> {
    const { method, url } = request;
    const [, id = '', action] = url.pathname.match(/^\/articles\/(\d+)(?:\/(draft|edit|publish))?$/) ?? [];
    const [, userId, series] = url.pathname.match(/^\/users\/(\d+)\/(?:articles|ironman\/(\d+))$/) ?? [];
    const owner = Object.keys(USER_IDS).find((name) => USER_IDS[name] === userId) as Account | undefined;
    const own = this.store.byDraft(id, user);

    if (method === 'POST' && action === 'publish') return this.#publish(request, own);
    if (owner) return this.#list(url, owner, Boolean(series), user);
    if (this.faults.signInWall || url.href === LOGIN_URL) return this.#login();
    if (url.pathname === '/') return this.#layout(user, { title: '首頁', body: '' });
    if (url.pathname === `/rss/series/${SERIES}`) return this.#feed();
    if (method === 'GET' && id && !action) return this.#article(this.store.get(id), user);
    if (!user) return redirect(LOGIN_URL);
    if (url.pathname === '/api/forbid') return json({ status: 'success', message: '' });
    // A trap: merely fetching this address makes a draft.
    if (url.pathname === this.newPostPath)
      return redirect(`${this.store.add({ state: 'draft', account: user }).url}/draft`);
    if (!own) return this.#notFound(user);
    if (method === 'POST') return this.#save(request, own, action === 'draft');
    // Once published, the draft's address leads somewhere unrelated, not to the article.
    return (own.state === 'draft') === (action === 'draft') ? this.#editor(own) : redirect('/');
  }

  #publish(request: Incoming, draft?: Row) {
    const form = formOf(request);
    const accept = (act: (draft: Row) => Reply) => () => {
      if (!draft) return redirect(LOGIN_URL);
      if (form.get('_token') !== TOKEN) return html('Page Expired', 419);
      this.store.save(draft, { title: form.get('subject') ?? '', body: form.get('description') ?? '' });
      return draft.saved.title.trim() ? act(draft) : refuse(draft, '標題為必填');
    };
    const refuse = (row: Row, message: string) => {
      this.#flash.set(row.id, message);
      return redirect(`${row.url}/draft`);
    };
    // A browser stays on the page when a navigation is answered with 204.
    const success = (row: Row) => (this.faults.silent ? { status: 204 } : redirect(row.url));
    return this.traffic.publish({
      store: accept((row) => success(this.publishDraft(row))),
      vanish: accept((row) => success(Object.assign(row, { vanished: true }))),
      refuse: accept((row) => refuse(row, '內容至少需要 300 字')),
      signInWall: () => this.#login(),
    });
  }

  #save(request: Incoming, row: Row, asDraft: boolean) {
    const form = formOf(request);
    if (form.get('_token') !== TOKEN) return html('Page Expired', 419);
    this.store.save(row, { title: form.get('subject') ?? '', body: form.get('description') ?? '' });
    this.traffic.saves++;
    if (asDraft) return redirect(`${row.url}/draft`);
    Object.assign(row, row.saved);
    return redirect(row.url);
  }

  #editor(row: Row) {
    const isDraft = row.state === 'draft';
    const message = this.#flash.get(row.id);
    this.#flash.delete(row.id);
    return this.#layout(row.account, {
      title: '編輯文章',
      script: 'ithelp.js',
      body: `
<p>今天挑戰第 ${this.store.list(row.account, ['live']).length + 1} 天</p>
<form sim="editor" id="ironmanEditForm" method="POST" action="${row.url}${isDraft ? '/draft' : ''}"
  class="${this.faults.checkForbid ? 'check_forbid' : ''}">
  <input type="hidden" name="_token" value="${TOKEN}"><input type="hidden" name="_method" value="PUT">
  <input type="hidden" name="article_type" value="ironman">
  <div sim="bar">
    <input sim="title" name="subject" class="post-header__title" value="${escapeHtml(row.saved.title)}">
    <div class="save-group">${isDraft ? draftButtons(row) : UPDATE_BUTTON}</div>
  </div>
  ${message ? `<span class="help-block">${message}</span>` : ''}
  <textarea id="SimpleMDE_0" name="description" hidden>${escapeHtml(row.saved.body)}</textarea>
  <div sim="body" class="CodeMirror" contenteditable="true">${escapeHtml(row.saved.body)}</div>
  <select name="tags[]" multiple size="1"><option selected>鐵人賽</option></select>
</form>
<form id="deleteForm" method="POST" action="${row.url}"><input type="hidden" name="_method" value="DELETE"></form>
${EDITOR_TEMPLATES}`,
    });
  }

  #article(row: Row | undefined, user?: Account) {
    // Unknown on the real site. The worst case for a reader is the editor, which has the title and answers 200.
    if (row?.state === 'draft' && row.account === user && !row.vanished) return redirect(`${row.url}/draft`);
    if (row?.state !== 'live') return this.#notFound(user);
    const others = this.store.list(row.account, ['live']).filter((other) => other !== row);
    const links = others.slice(0, 5).map(({ url, title }) => `<p><a href="${url}">${escapeHtml(title)}</a></p>`);
    return this.#layout(user, {
      title: row.title,
      body: `
<h3 class="ir-article__topic"><a href="/users/${USER_IDS[row.account]}/ironman/${SERIES}">三十天系列</a></h3>
<h2 class="qa-header__title ir-article__title">
  ${escapeHtml(row.title)}
</h2>
<a class="ir-article-info__name" href="/users/${USER_IDS[row.account]}/ironman">${row.account}</a>
<div class="markdown">${escapeHtml(row.body)}</div><aside>${links.join('')}</aside>`,
    });
  }

  #list(url: URL, owner: Account, isSeries: boolean, user?: Account) {
    const page = Number(url.searchParams.get('page') ?? 1);
    const rowsFor = (reader?: Account) => {
      if (isSeries) return this.store.list(owner, ['live']).reverse();
      return this.store.list(owner, reader === owner ? ['live', 'draft', 'deleted'] : ['live']);
    };
    const render = (reader: Account | undefined, rows: Row[], renderRow = listRow) =>
      this.#layout(reader, {
        title: owner,
        body: `
<a href="/users/${USER_IDS[owner]}/articles"><span class="profile-nav__num">${rows.length}</span> 文章</a>
${isSeries ? `<p>共 ${rows.length} 篇文章</p>` : ''}
${rows
  .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
  .map(renderRow)
  .join('')}
<div class="profile-pagination">
  ${rows.length > page * PAGE_SIZE ? `<a href="${ORIGIN}${url.pathname}?page=${page + 1}" rel="next">下一頁</a>` : ''}
</div>`,
      });
    return this.traffic.list(page, {
      rows: () => render(user, rowsFor(user)),
      empty: () => render(user, []),
      // The list is public, so a signed-out reader still gets rows.
      'signed-out': () => (this.faults.signInWall ? this.#login() : render(undefined, rowsFor())),
      'changed-shape': () =>
        render(user, rowsFor(user), (row) => `<article-card>${escapeHtml(row.title)}</article-card>`),
      firewall: () =>
        html('<title>Just a moment...</title><p>Checking your browser. challenges.cloudflare.com</p>', 403),
    });
  }

  #feed() {
    const item = ({ title, url, at }: Row) =>
      `<item><title>${escapeHtml(title.replace(/——|、/g, ''))}</title><link>${url}?sc=rss.iron</link>
       <pubDate>${new Date(at).toUTCString()}</pubDate></item>`;
    const items = this.store.list(this.account, ['live']).map(item);
    return text(
      'application/rss+xml',
      `<?xml version="1.0"?><rss version="2.0"><channel>${items.join('')}</channel></rss>`,
    );
  }

  #login() {
    return this.#layout(undefined, { title: '登入', body: '<form method="POST"><input type="password"></form>' });
  }

  #notFound(user?: Account) {
    return this.#layout(user, { title: '404', body: '<h1>找不到頁面</h1>', status: 404 });
  }

  #layout(user: Account | undefined, parts: PageParts) {
    const title = `${parts.title} - iT 邦幫忙::一起幫忙解決難題，拯救 IT 人的一天`;
    const menu = user
      ? `<a id="account" data-account="${user}" href="${ORIGIN}/users/${USER_IDS[user]}">${user}</a>
         <a id="dLabel" href="${ORIGIN}/users/${USER_IDS[user]}">我的主頁</a>
         <button type="button" class="menu__ironman-btn">鐵人發文</button>`
      : '<a href="/users/login">登入/註冊</a>';
    return this.page({
      ...parts,
      title,
      // Ordinary pages mention Cloudflare too, so that is no sign of its firewall.
      head: `<meta property="og:title" content="${escapeHtml(title)}">
        <script type="text/plain">window.__CF$cv$params = {}; // challenges.cloudflare.com</script>`,
      body: `<nav>${menu}</nav>${parts.body}`,
    });
  }

  protected editPath({ id, state }: Post) {
    return `/articles/${id}/${state === 'draft' ? 'draft' : 'edit'}`;
  }

  async prepare(page: Page) {
    if (await isVisible(page, 'form:has([sim=panel][hidden])')) await clickOn(page, '[sim=opener]');
    await waitVisible(page, this.selectors.publish);
  }

  saveDraft(page: Page) {
    return this.saving('the draft', () => clickOn(page, '[sim=save]'));
  }
}
