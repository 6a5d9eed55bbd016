// Xueqiu: one step, a landing on the home page that names no post, and a firewall page in place of JSON.
import type { Page } from 'puppeteer-core';
import { escapeHtml, formOf, html, json, redirect } from './http';
import { pageOf, Simulator } from './simulator';
import type { Row } from './store';
import type { Account, Faults, Incoming, Post } from './types';

const MP = 'https://mp.xueqiu.com';
const USER_IDS = { alice: 1_955_602_780, bob: 8_152_922_548 };
const FIREWALL =
  '<html><textarea id="renderData" style="display:none">{"_waf_bd8ce2ce37":"x"}</textarea><meta name="aliyun_waf_aa"></html>';

const error = (error_code: string, error_description: string) =>
  json({ error_code, error_description, error_uri: '', error_data: null }, 400);
const signedOut = () => error('400016', '遇到错误，请刷新页面或者重新登录帐号后再试');

const postOf = (row: Row) => ({
  id: Number(row.id),
  user_id: USER_IDS[row.account],
  title: row.title,
  text: row.body,
  type: 'success',
  is_private: false,
  created_at: row.at,
});

const header = (user: Account) => `<nav><span class="header-user" data-id="${USER_IDS[user]}">${user}</span></nav>`;

const editor =
  (user: Account) =>
  ({ title, body }) =>
    `${header(user)}
<header sim="bar">
  <textarea sim="title" placeholder="请输入标题" rows="1">${title}</textarea>
  <div sim="status" class="publish_state_2kQ"></div>
  <button class="publish_button_1Zx">预览</button> <button sim="publish" class="publish_button_1Zx">发布</button>
</header>
<div id="editor"><div sim="body" class="ProseMirror" contenteditable="true">${body}</div></div>
<div class="index_preview_9dK" hidden></div><div hidden><button>确认裁剪</button></div>
<script>window.UOM_CURRENTUSER = ${JSON.stringify({ currentUser: { id: USER_IDS[user] } })}</script>`;

export class Xueqiu extends Simulator {
  readonly id = 'xueqiu';
  readonly origin = MP;
  readonly hosts = ['mp.xueqiu.com', 'xueqiu.com'];
  readonly listUrl = `${MP}/list`;
  protected readonly newPostPath = '/writeV2?position=pc_home_post';
  protected readonly sessionCookie = { name: 'xq_a_token', domain: 'xueqiu.com' };
  // How a post in review appears is unknown, so it is left out of the list.
  protected readonly ownFaults: (keyof Faults)[] = ['review'];

  constructor() {
    super({
      ids: (serial) => ({ id: String(360_000_000 + serial), draftId: String(27_000_000 + serial) }),
      url: (id, account) => `https://xueqiu.com/${USER_IDS[account]}/${id}`,
    });
  }

  protected route(request: Incoming, user?: Account) {
    const { pathname, searchParams } = request.url;
    if (pathname.startsWith('/xq/')) return this.#api(request, user);
    if (pathname === '/account/login') return this.signInPage();
    if (!user) return redirect('https://xueqiu.com/account/login');

    const draft = this.store.byDraft(pathname.split('/draft/')[1], user);
    const post = this.store.get(searchParams.get('_sim'));
    if (/^\/writeV2(\/draft\/\d+)?$/.test(pathname)) return this.editorPage('xueqiu.js', editor(user), post ?? draft);
    // The feed shows a title whatever became of its post.
    const feed = this.store.all().map(({ title }) => `<h3>${escapeHtml(title)}</h3>`);
    return this.page({ title: '雪球', body: header(user) + feed.slice(-10).join('') });
  }

  #api(request: Incoming, user?: Account) {
    const { pathname, searchParams } = request.url;
    const form = Object.fromEntries(formOf(request));
    if (pathname === '/xq/query/v1/search/long') return this.#list(Number(searchParams.get('page')), user);
    if (pathname === '/xq/statuses/update.json' && !form.status_id) {
      return this.takePost(
        user,
        { title: form.title, body: form.status, draftId: form.draft_id },
        {
          accepted: (row) => json(postOf(row)),
          refuse: () => error('400019', '发布失败'),
          signInWall: () => this.signInPage(),
        },
      );
    }
    if (!user) return signedOut();
    switch (pathname) {
      case '/xq/provider/session/token.json':
        return json({ session_token: 'token' });
      case '/xq/statuses/draft/save.json':
        return json({
          id: Number(this.keepDraft(user, { title: form.title, body: form.text, draftId: form.id }).draftId),
        });
      case '/xq/statuses/update.json':
        return json(postOf(this.updatePost(this.store.get(form.status_id), { title: form.title, body: form.status })));
      default:
        return html('404', 404);
    }
  }

  #list(page: number, user?: Account) {
    const answer = (rows: Row[], name = 'list') =>
      json({
        [name]: pageOf(rows, page, 10).map(postOf),
        page,
        maxPage: Math.ceil(rows.length / 10),
        count: rows.length,
      });
    const rows = this.store.list(user, ['live']);
    return this.traffic.list(page, {
      rows: () => (user ? answer(rows) : signedOut()),
      empty: () => answer([]),
      'signed-out': signedOut,
      'changed-shape': () => answer(rows, 'statuses'),
      firewall: () => html(FIREWALL),
    });
  }

  // Where an edit opens is unknown. This is the worse answer, the new post's editor, under a name that no one can guess.
  protected editPath({ id }: Post) {
    return `/writeV2?_sim=${id}`;
  }

  async prepare(page: Page) {
    await this.autosaved(page);
    await super.prepare(page);
  }

  saveDraft(page: Page) {
    return this.autosaved(page);
  }
}
