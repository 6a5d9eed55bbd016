// Zhihu: a draft that keeps its id, an edit that looks like a draft, and one address for every kind of publish.
import type { Page } from 'puppeteer-core';
import { cookie, escapeHtml, html, json, jsonOf, redirect } from './http';
import { Simulator } from './simulator';
import type { Row } from './store';
import type { Account, Faults, Incoming, Post } from './types';

const ORIGIN = 'https://zhuanlan.zhihu.com';
const USER_IDS = { alice: 'a11ce0000000000000000000000000a1', bob: 'b0b000000000000000000000000000b2' };

const signedOut = () => json({ error: {} }, 401);

const CHALLENGE = '<!doctype html><meta id="zh-zse-ck" charset="UTF-8" content="challenge">';

const editor = ({ title, body }) => `
<header sim="bar" class="WriteIndex-titleInput">
  <textarea sim="title" rows="1" maxlength="100" placeholder="请输入标题（最多 100 个字）">${title}</textarea><span sim="status"></span>
</header>
<div sim="body" class="public-DraftEditor-content" contenteditable="true">${body}</div>
<button sim="settings" class="Button">发布设置</button> <button class="Button Button--primary">添加话题</button>
<button sim="publish" class="Button Button--primary">&#x200b;发布</button>`;

export class Zhihu extends Simulator {
  readonly id = 'zhihu';
  readonly origin = ORIGIN;
  readonly hosts = ['zhuanlan.zhihu.com', 'www.zhihu.com'];
  readonly listUrl = 'https://www.zhihu.com/creator/manage/creation/article';
  protected readonly newPostPath = '/write';
  protected readonly sessionCookie = { name: 'z_c0', domain: 'zhihu.com' };
  // How an article in review appears is unknown, so it is left out of the list.
  protected readonly ownFaults: (keyof Faults)[] = ['review'];

  constructor() {
    super({
      ids(serial) {
        const id = String(1_950_000_000_000_000_000n + BigInt(serial));
        return { id, draftId: id };
      },
      url: (id) => `${ORIGIN}/p/${id}`,
    });
  }

  protected route(request: Incoming, user?: Account) {
    const { pathname } = request.url;
    if (pathname.startsWith('/api/')) return this.withCors(request, () => this.#api(request, user));
    if (pathname === '/signin' || this.faults.signInWall) return this.signInPage();
    const [, id, edit] = pathname.match(/^\/p\/(\d+)(\/edit)?$/) ?? [];
    const row = this.store.get(id);
    if (id && !edit) {
      if (!cookie(request, '__zse_ck')) return html(CHALLENGE, 403);
      // What the author sees of an article in review is unknown. The worse answer is its page, as if it were live.
      const isShown = row?.state === 'live' || (row?.state === 'in-review' && row.account === user);
      if (!isShown) return html('404', 404);
      const body = `<h1 class="Post-Title">${escapeHtml(row.title)}</h1><div class="Post-RichText">${escapeHtml(row.body)}</div>`;
      return this.page({ title: `${row.title} - 知乎`, body });
    }
    if (!user) return redirect('https://www.zhihu.com/signin');
    return row || pathname === '/write'
      ? this.editorPage('zhihu.js', editor, row)
      : this.page({ title: '知乎', body: '' });
  }

  #api(request: Incoming, user?: Account) {
    const { pathname, searchParams } = request.url;
    const { action, data, title, content } = jsonOf(request);
    const draft = this.store.byDraft(data?.draft?.id ?? pathname.match(/\d{9,}/)?.[0], user);
    const accepted = ({ id }: Row) =>
      json({ code: 0, message: 'success', data: { result: JSON.stringify({ publish: { id } }) } });
    if (pathname === '/api/v4/creators/creations/v2/article') return this.#list(searchParams, user);
    if (pathname === '/api/v4/content/publish' && action === 'article' && !data.draft.isPublished) {
      return this.takePost(
        user,
        { ...draft?.saved, draftId: draft?.draftId },
        {
          accepted,
          refuse: () => json({ code: 2011, toast_message: '近期发布频率过高，请24小时后重试~' }),
          signInWall: () => this.signInPage(),
        },
      );
    }
    if (!user) return signedOut();
    if (pathname === '/api/v4/me') return json({ id: USER_IDS[user], url_token: user, name: user });
    if (pathname === '/api/v4/content/publish') return accepted(this.updatePost(draft, draft.saved));
    return json({ id: this.keepDraft(user, { title, body: content, draftId: draft?.draftId }).id });
  }

  #list(query: URLSearchParams, user?: Account) {
    const [offset, limit] = ['offset', 'limit'].map((name) => Number(query.get(name)));
    const answer = (rows: Row[], name = 'data') =>
      json({
        data: rows.slice(offset, offset + limit).map(({ id, title, at }) => ({
          type: 'article',
          [name]: { id, title, created_time: Math.floor(at / 1000) },
        })),
        paging: { is_end: offset + limit >= rows.length, totals: rows.length },
      });
    const rows = this.store.list(user, ['live']);
    return this.traffic.list(offset / limit + 1, {
      rows: () => (user ? answer(rows) : signedOut()),
      empty: () => answer([]),
      'signed-out': signedOut,
      'changed-shape': () => answer(rows, 'content'),
      firewall: () => json({ error: { code: 40352 } }, 403),
    });
  }

  protected editPath({ id }: Post) {
    return `/p/${id}/edit`;
  }

  async prepare(page: Page) {
    await this.autosaved(page);
    await super.prepare(page);
  }

  saveDraft(page: Page) {
    return this.autosaved(page);
  }
}
