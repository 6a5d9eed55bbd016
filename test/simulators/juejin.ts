// Juejin: a single-page editor with a two-step publish, a JSON API on another host, and a review queue.
import type { Page } from 'puppeteer-core';
import { escapeHtml, html, json, jsonOf, redirect, withHeaders } from './http';
import { EDITOR_TEMPLATES, Simulator } from './simulator';
import type { Row } from './store';
import type { Account, Faults, Incoming, Post, PostState, Reply } from './types';
import { clickOn, isVisible, waitVisible } from './user';

const ORIGIN = 'https://juejin.cn';
const USER_IDS = { alice: '3104676565489998', bob: '2400989094618887' };
const AUDIT_STATUS = { 'in-review': 1, live: 2, rejected: 3 };
const LISTED: PostState[] = ['live', 'in-review', 'rejected'];
// The real limit is unknown; one client asks for 50.
const LARGEST_PAGE = 50;

const ok = (data: unknown) => json({ err_no: 0, err_msg: 'success', data });
const error = (err_no: number, err_msg: string) => json({ err_no, err_msg, data: null });
const mustLogin = () => error(403, 'must login');
const badParameters = () => error(2, '参数错误');

const articleOf = (row: Row) => ({
  article_id: row.id,
  article_info: {
    article_id: row.id,
    user_id: USER_IDS[row.account],
    title: row.title,
    draft_id: row.draftId,
    audit_status: AUDIT_STATUS[row.state],
    status: row.state === 'live' ? 1 : 0,
    ctime: String(Math.floor(row.at / 1000)),
  },
});

const draftOf = (row: Row) => ({
  id: row.draftId,
  article_id: row.state === 'draft' && !row.vanished ? '0' : row.id,
  user_id: USER_IDS[row.account],
  title: row.saved.title,
  mark_content: row.saved.body,
});

const EDITOR = `
<div sim="editor" hidden>
  <header sim="bar">
    <input sim="title" class="title-input" placeholder="输入文章标题..." maxlength="80">
    <span sim="status"></span>
    <div class="publish-popup">
      <button sim="opener" class="xitu-btn"> 发布 </button>
      <div sim="panel" class="panel" hidden>
        <div class="title">发布文章</div>
        <div class="category-list"><div sim="category" class="item">后端</div><div class="item">前端</div></div>
        <div sim="tags" class="byte-select">请搜索添加标签</div>
        <textarea sim="summary" maxlength="100"></textarea>
        <div class="footer">
          <button sim="close" class="ui-btn line">取消</button>
          <button sim="publish" class="ui-btn primary"> 确定并发布 </button>
        </div>
      </div>
    </div>
  </header>
  <div class="bytemd-editor"><div sim="body" class="CodeMirror" contenteditable="true"></div></div>
  <div sim="preview" class="bytemd-preview"></div>
</div>
<ul sim="options" class="byte-select-dropdown" hidden><li sim="tag">JavaScript</li></ul>
<div class="byte-modal" hidden><button class="ui-btn primary">确定</button></div>
<main sim="published" hidden><a sim="link" class="title"></a><p>发布成功</p></main>
${EDITOR_TEMPLATES}`;

export class Juejin extends Simulator {
  readonly id = 'juejin';
  readonly origin = ORIGIN;
  readonly hosts = ['juejin.cn', 'api.juejin.cn'];
  readonly listUrl = `${ORIGIN}/creator/content/article/essays?status=all`;
  protected readonly newPostPath = '/editor/drafts/new?v=2';
  protected readonly sessionCookie = { name: 'sessionid', domain: 'juejin.cn' };
  protected readonly ownFaults: (keyof Faults)[] = ['review', 'updateLooksLikePublish'];

  constructor() {
    super({
      // Neighbours round to the same JavaScript number.
      ids: (serial) => ({
        id: String(7_560_000_000_000_000_000n + BigInt(serial)),
        draftId: String(7_550_000_000_000_000_000n + BigInt(serial)),
      }),
      url: (id) => `${ORIGIN}/post/${id}`,
    });
  }

  protected async route(request: Incoming, user?: Account) {
    if (request.url.hostname === 'juejin.cn') return this.#pages(request, user);
    // Other extensions set this header before they call. No refusal is on record, so its form is a stand-in.
    if ((request.headers.origin ?? ORIGIN) !== ORIGIN) return html('Forbidden', 403);
    return withHeaders(request.method === 'OPTIONS' ? { status: 204 } : await this.#api(request, user), {
      'access-control-allow-origin': ORIGIN,
      'access-control-allow-credentials': 'true',
      'access-control-allow-headers': 'content-type, x-secsdk-csrf-token, x-sim-update',
      'access-control-expose-headers': 'x-ware-csrf-token',
    });
  }

  #pages({ url: { pathname } }: Incoming, user?: Account): Reply {
    if (pathname === '/login' || this.faults.signInWall)
      return this.page({ title: '登录 - 掘金', body: '<h1>登录掘金</h1>' });
    if (pathname === '/') return this.page({ title: '稀土掘金', body: '<a href="/editor/drafts/new?v=2">写文章</a>' });
    if (pathname === '/published') return redirect('/');

    const [, kind, id] = pathname.match(/^\/(s?post)\/(\d+)$/) ?? [];
    if (id) return this.#article(this.store.get(id), kind === 'spost' ? user : undefined);

    if (!/^\/(editor\/drafts\/(new|\d+)|creator\/content\/article\/essays)$/.test(pathname)) return html('404', 404);
    if (!user) return redirect('/login');
    if (pathname.startsWith('/editor')) return this.page({ title: '写文章 - 掘金', body: EDITOR, script: 'juejin.js' });
    const rows = this.store.list(user, LISTED).slice(0, 10);
    return this.page({ title: '创作者中心 - 掘金', body: `<nav>全部 已发布 审核中 未通过</nav>${this.#links(rows)}` });
  }

  #article(row: Row | undefined, previewer?: Account) {
    const readable = row?.state === 'live' || (row?.state === 'in-review' && row.account === previewer);
    // An empty shell that answers 200: the status proves nothing.
    if (!readable) return this.page({ title: '稀土掘金', body: '<div id="__nuxt"></div>' });
    const title = escapeHtml(row.title);
    const others = this.store.list(row.account, ['live']).filter((other) => other !== row);
    return this.page({
      title: `${row.title} - 掘金`,
      body: `<article><meta itemprop="headline" content="${title}"><h1>${title}</h1>
        <div id="article-root">${escapeHtml(row.body)}</div></article><aside>${this.#links(others.slice(0, 5))}</aside>`,
    });
  }

  #links(rows: Row[]) {
    return rows.map(({ id, title }) => `<p><a href="/post/${id}">${escapeHtml(title)}</a></p>`).join('');
  }

  #api(request: Incoming, user?: Account): Reply | Promise<Reply> {
    const body = jsonOf(request);
    const route = `${request.method} ${request.url.pathname.replace('/content_api/v1/', '')}`;
    const draft = this.store.byDraft(body.draft_id ?? body.id, user);
    const typed = { title: body.title, body: body.mark_content };

    // Whether a real update can be told from a publish is unknown. Only the simulator knows this header.
    if (route === 'POST article/publish' && !request.headers['x-sim-update']) return this.#publish(body, draft, user);
    if (route === 'POST article/list_by_user') return this.#list(body, user);
    if (route === 'POST article/query_list') {
      const owner = Object.keys(USER_IDS).find((name) => USER_IDS[name] === body.user_id) as Account;
      return ok(this.store.list(owner, ['live']).slice(0, 10).map(articleOf));
    }
    if (!user) return mustLogin();

    switch (route) {
      case 'GET /user_api/v1/user/get':
        return ok({ user_id: USER_IDS[user], user_name: user });
      case 'GET /user_api/v1/sys/token':
        return withHeaders(ok(null), { 'x-ware-csrf-token': 'token' });
      case 'POST article_draft/create':
        return ok(draftOf(this.store.add({ ...typed, state: 'draft', account: user })));
      case 'POST article_draft/update':
        if (!draft || !body.id) return badParameters();
        this.store.save(draft, typed);
        return ok(draftOf(draft));
      case 'POST article_draft/detail':
        return draft ? ok({ draft_id: draft.draftId, article_draft: draftOf(draft) }) : badParameters();
      case 'POST article_draft/list_by_user':
        return ok(this.#pageOf(this.store.list(user, ['draft']), body).map(draftOf));
      case 'POST article/publish':
        if (!draft) return badParameters();
        Object.assign(draft, draft.saved);
        this.traffic.saves++;
        return ok({ article_id: draft.id, draft_id: draft.draftId });
      case 'POST article/detail': {
        const row = this.store.get(body.article_id);
        if (body.client_type !== 2608) return badParameters();
        return row && LISTED.includes(row.state) ? ok(articleOf(row)) : error(404, '内容为空');
      }
      default:
        return error(2, '请求路由不存在');
    }
  }

  #publish(body, draft?: Row, user?: Account) {
    const accept = (act: (draft: Row) => Row) => () => {
      if (!user) return mustLogin();
      if (!draft || body.origin_word_count === undefined) return badParameters();
      return ok({ article_id: act(draft).id, draft_id: draft.draftId });
    };
    return this.traffic.publish({
      store: accept((row) => this.publishDraft(row)),
      vanish: accept((row) => Object.assign(row, { vanished: true })),
      refuse: badParameters,
      signInWall: mustLogin,
    });
  }

  #list(body, user?: Account) {
    const articles = () => {
      const rows = this.store
        .list(user, LISTED)
        .filter((row) => (body.audit_status ?? AUDIT_STATUS[row.state]) === AUDIT_STATUS[row.state]);
      // No total and no "has more": how the real list ends is unknown.
      return this.#pageOf(rows, body).map(articleOf);
    };
    return this.traffic.list(body.page_no, {
      rows: () => (user ? ok(articles()) : mustLogin()),
      empty: () => ok([]),
      'signed-out': mustLogin,
      'changed-shape': () =>
        ok(articles().map(({ article_id, article_info }) => ({ id: article_id, info: article_info }))),
      firewall: () => html('<html><body><script>var _wafchallengeid = "1";</script>Please wait...</body></html>'),
    });
  }

  #pageOf(rows: Row[], { page_no = 1, page_size = 10 }) {
    const size = Math.min(page_size, LARGEST_PAGE);
    return rows.slice((page_no - 1) * size, page_no * size);
  }

  protected editPath({ id }: Post) {
    return `/editor/drafts/${this.store.get(id)?.draftId}`;
  }

  async prepare(page: Page) {
    await this.saveDraft(page);
    if (!(await isVisible(page, '[sim=panel]'))) await clickOn(page, '[sim=opener]');
    if (!(await isVisible(page, '[sim=tags][chosen]'))) {
      for (const part of ['category', 'tags', 'tag']) await clickOn(page, `[sim=${part}]`);
    }
    await waitVisible(page, this.selectors.publish);
  }

  saveDraft(page: Page) {
    return this.autosaved(page);
  }
}
