// CSDN: two editors, an opener with the final caption, and one signed address for drafts, posts and updates.
import type { Page } from 'puppeteer-core';
import { escapeHtml, json, jsonOf, redirect } from './http';
import { beijingTime, Simulator, UNKNOWN_PATH } from './simulator';
import type { Row } from './store';
import type { Account, Faults, Incoming, Post } from './types';
import { clickOn, isVisible } from './user';

const ORIGIN = 'https://mp.csdn.net';
const MARKDOWN = 'https://editor.csdn.net/md/';
const LABELS = { draft: '草稿', 'in-review': '审核中', rejected: '未通过' };

const header = (user: Account) => `<nav><a href="https://blog.csdn.net/${user}"><img alt="${user}"></a></nav>`;

const richEditor =
  (user: Account, row?: Row) =>
  ({ title }) =>
    `${header(user)}
<header sim="bar"><textarea sim="title" id="txtTitle" rows="1" maxlength="100">${title}</textarea></header>
<iframe sim="frame" short class="cke_wysiwyg_frame" src="${UNKNOWN_PATH}?id=${row?.id ?? ''}"></iframe>
<button sim="save" class="btn-outline-secondary">保存草稿</button> <button sim="publish" class="btn-outline-danger">发布博客</button>`;

const markdownEditor =
  (user: Account) =>
  ({ title, body }) =>
    `${header(user)}
<header sim="bar" class="article-bar">
  <div sim="shown-title" class="article-bar__title-display">${title || '【无标题】'}</div>
  <input sim="title" class="article-bar__title" placeholder="请输入文章标题（5~100个字）" value="${title}" hidden>
  <button sim="save" class="btn-save">保存草稿</button> <button sim="opener" class="btn-publish">发布文章</button>
  <button class="simulation-button" hidden></button>
  <div sim="panel" class="modal__publish-article" hidden>
    <div class="modal__button-bar"><button sim="close">取消</button> <button sim="publish" class="btn-b-red">发布文章</button></div>
  </div>
</header>
<pre sim="body" class="editor__inner" contenteditable="true">${body || '欢迎使用Markdown编辑器'}</pre>`;

function entry({ id, title, url, state, at }: Row) {
  const link = state === 'draft' ? `${MARKDOWN}?articleId=${id}` : url;
  return `<div class="article-list-item-mp"><div class="list-item-title">
    <p class="article-list-item-txt"><a href="${link}">${escapeHtml(title)}</a></p>
    <span>${LABELS[state] ?? ''}</span><p class="article-list-item-time">${beijingTime(at)}</p></div></div>`;
}

export class Csdn extends Simulator {
  readonly id = 'csdn';
  readonly origin = ORIGIN;
  readonly hosts = ['mp.csdn.net', 'editor.csdn.net', 'bizapi.csdn.net', 'passport.csdn.net', 'blog.csdn.net'];
  readonly listUrl = `${ORIGIN}/mp_blog/manage/article`;
  readonly passive = true;
  protected readonly sessionCookie = { name: 'UserName', domain: 'csdn.net' };
  protected readonly ownFaults: (keyof Faults)[] = ['review', 'markdown'];

  constructor() {
    super({
      ids: (serial) => ({ id: String(160_000_000 + serial), draftId: String(160_000_000 + serial) }),
      url: (id, account) => `https://blog.csdn.net/${account}/article/details/${id}`,
    });
  }

  protected get newPostPath() {
    return this.faults.markdown ? MARKDOWN : '/mp_blog/creation/editor';
  }

  protected route(request: Incoming, user?: Account) {
    const { hostname, pathname, searchParams } = request.url;
    if (hostname === 'bizapi.csdn.net') return this.withCors(request, () => this.#save(request, user));
    if (hostname === 'passport.csdn.net') return this.signInPage();
    if (!user) return redirect('https://passport.csdn.net/login');

    const row = this.store.get(searchParams.get('articleId') ?? searchParams.get('id') ?? pathname.match(/\d+$/)?.[0]);
    if (hostname === 'editor.csdn.net') return this.editorPage('csdn.js', markdownEditor(user), row);
    if (pathname.startsWith('/mp_blog/creation/editor')) return this.editorPage('csdn.js', richEditor(user, row), row);
    if (pathname === '/mp_blog/manage/article') return this.#list(user);
    if (pathname !== UNKNOWN_PATH) return this.page({ title: 'CSDN', body: `${header(user)}发布成功` });
    const frame = this.page({ title: '', body: escapeHtml(row?.saved.body ?? '') });
    const editable = `<body sim="body" contenteditable="true"${this.faults.renameClasses ? '' : ' class="cke_editable"'}>`;
    return { ...frame, body: String(frame.body).replace('<body>', editable) };
  }

  #save(request: Incoming, user?: Account) {
    const { title, content: body, status, article_id, id = article_id } = jsonOf(request);
    const typed = { title, body, draftId: id };
    const accepted = (row: Row) => json({ code: 200, data: { article_id: row.id, id: row.id } });
    // No sign of an edit is known. Only the simulator knows this header.
    if (status === 0 && !request.headers['x-sim-update']) {
      return this.takePost(user, typed, {
        accepted,
        refuse: () => json({ code: 400, msg: '请设置文章标签' }),
        signInWall: () => this.signInPage(),
      });
    }
    if (!user) return this.signInPage();
    return accepted(status === 0 ? this.updatePost(this.store.get(id), typed) : this.keepDraft(user, typed));
  }

  #list(user: Account) {
    const tabs = ['全部', '已发布', '审核中/未通过', '草稿箱'].map(
      (name, index) => `<span role="tab" aria-selected="${index === 0}">${name}</span>`,
    );
    const show = (rows: string) =>
      this.page({
        title: '内容管理',
        body: `${header(user)}${tabs.join(' ')}<template sim="rows">${rows}</template>`,
        script: 'late-rows.js',
      });
    // Drafts have the same markup. They are mixed in, in case some tab does that.
    const rows = this.store.list(user, ['live', 'in-review', 'rejected', 'draft']).slice(0, 20).map(entry).join('');
    return this.traffic.list(1, {
      rows: () => show(rows),
      empty: () => show(''),
      'signed-out': () => redirect('https://passport.csdn.net/login'),
      'changed-shape': () => show(rows.replaceAll('article-list-item-txt', 'heading')),
      firewall: () => this.page({ title: '安全验证', body: '<div class="verify-move-block"></div>' }),
    });
  }

  protected editPath({ id }: Post) {
    return this.faults.markdown ? `${MARKDOWN}?articleId=${id}` : `${this.newPostPath}/${id}`;
  }

  protected async editorReady(page: Page) {
    if (this.faults.markdown) await clickOn(page, '[sim=shown-title]');
    await super.editorReady(page);
  }

  async prepare(page: Page) {
    if (this.faults.markdown && !(await isVisible(page, '[sim=panel]'))) await clickOn(page, '[sim=opener]');
    await super.prepare(page);
  }
}
