// Xiaohongshu: decoy controls, a closed shadow root that holds both buttons, notes without a title, signed requests.
import type { Page } from 'puppeteer-core';
import { escapeHtml, html, json, jsonOf, redirect } from './http';
import { beijingTime, Simulator, UNKNOWN_PATH } from './simulator';
import type { Row } from './store';
import type { Account, Faults, Incoming, Post } from './types';
import { clickOn, pointOf } from './user';

/** From the middle of the host to the middle of either button. */
const HALF_BUTTON = 60;
const STATUS = { 'in-review': '审核中', rejected: '未通过' };

const header = (user: Account) => `<nav class="user-info"><span class="name-box">${user}</span></nav>`;

// The decoys come first, where a plain query finds them.
const editor =
  (user: Account) =>
  ({ title, body }) =>
    `${header(user)}
<button sim="upload">上传图片</button>
<template sim="form">
  <div class="d-input"><input sim="decoy" parked placeholder="填写标题会有更多赞哦" value="诱饵" tabindex="-1"></div>
  <div class="publish-page-publish-btn">
    <button sim="decoy" class="bg-red" data-hp-kind="publish" tabindex="-1">发布</button>
    <button sim="decoy" parked class="bg-red" tabindex="-1">发布</button>
  </div>
  <br><br><header sim="bar" class="d-input"><input sim="title" placeholder="填写标题会有更多赞哦" value="${title}"></header>
  <div sim="body" class="tiptap" contenteditable="true">${body}</div>
  <xhs-publish-btn sim="publish" is-publish="true" is-save-draft="true" submit-text="发布" save-text="暂存离开"
    submit-disabled="false" submit-loading="false" save-disabled="false"></xhs-publish-btn>
</template>`;

function card({ id, title, state, at }: Row) {
  const impression = escapeHtml(JSON.stringify({ noteTarget: { value: { noteId: id } } }));
  return `<div class="note-card" data-impression="${impression}">
    <span>${STATUS[state] ?? ''}</span><div class="note-card__title">${escapeHtml(title || '无笔记标题')}</div>
    <div class="note-card__time">${beijingTime(at).slice(0, 16)}</div>
    ${state === 'live' ? '<div class="note-card__stat"><span>0</span></div>'.repeat(5) : ''}</div>`;
}

export class Xiaohongshu extends Simulator {
  readonly id: string;
  readonly origin: string;
  readonly hosts: string[];
  readonly listUrl: string;
  readonly passive = true;
  protected readonly newPostPath = '/publish/publish?source=official';
  protected readonly sessionCookie: { name: string; domain: string };
  protected readonly ownFaults: (keyof Faults)[] = ['review'];

  /** Overseas accounts have the same pages on `rednote.com`. */
  constructor(name: 'xiaohongshu' | 'rednote' = 'xiaohongshu') {
    super({
      ids: (serial) => ({ id: `69a1${serial.toString(16).padStart(20, '0')}`, draftId: String(serial) }),
      url: (id) => `https://www.xiaohongshu.com/explore/${id}`,
    });
    this.id = name;
    this.origin = `https://creator.${name}.com`;
    this.hosts = [`creator.${name}.com`, name === 'rednote' ? 'webapi.rednote.com' : 'edith.xiaohongshu.com'];
    this.listUrl = `${this.origin}/new/note-manager`;
    this.sessionCookie = { name: 'web_session', domain: `${name}.com` };
  }

  protected route(request: Incoming, user?: Account) {
    const { pathname, searchParams } = request.url;
    if (request.method !== 'GET') return this.withCors(request, () => this.#api(request, user));
    if (pathname === '/website-login') return this.signInPage();
    if (!user) return redirect('/website-login');
    if (pathname === '/new/note-manager') return this.#list(user);
    if (!/^\/publish\/(publish|update)$/.test(pathname))
      return this.page({ title: '小红书', body: `${header(user)}发布成功` });
    return this.editorPage('xiaohongshu.js', editor(user), this.store.get(searchParams.get('id')));
  }

  #api(request: Incoming, user?: Account) {
    const { title, desc: body, note_id } = jsonOf(request).common ?? {};
    const accepted = ({ id }: Row) => json({ success: true, data: { id } });
    const route = `${request.method} ${request.url.pathname}`;
    if (route === 'POST /web_api/sns/v2/note') {
      return this.takePost(
        user,
        { title, body },
        {
          accepted,
          refuse: () => json({ success: false, code: -9136, msg: '因违反社区规范禁止发笔记' }),
          signInWall: () => this.signInPage(),
        },
      );
    }
    if (!user) return this.signInPage();
    if (route === 'PUT /web_api/sns/capa/postgw/note/update')
      return accepted(this.updatePost(this.store.get(note_id), { title, body }));
    return route === `POST ${UNKNOWN_PATH}` ? accepted(this.keepDraft(user, { title, body })) : html('404', 404);
  }

  #list(user: Account) {
    const rows = this.store.list(user, ['live', 'in-review', 'rejected']);
    const tabs = `<span class="tab-item tab-item--active">全部 ${rows.length}</span> <span class="tab-item">审核中</span> <span class="tab-item">未通过</span>`;
    const show = (cards: string) =>
      this.page({
        title: '笔记管理',
        body: `${header(user)}${tabs}<template sim="rows">${cards}<div hidden>${cards}</div></template>`,
        script: 'late-rows.js',
      });
    const cards = rows.slice(0, 10).map(card).join('');
    return this.traffic.list(1, {
      rows: () => show(cards),
      empty: () => show(''),
      'signed-out': () => redirect('/website-login'),
      'changed-shape': () => show(cards.replaceAll('note-card__', 'card-')),
      firewall: () => this.page({ title: '安全验证', body: '请完成验证' }),
    });
  }

  protected editPath({ id }: Post) {
    return `/publish/update?id=${id}&noteType=normal`;
  }

  async open(page: Page) {
    await this.visit(page, this.newPostPath);
    await clickOn(page, '[sim=upload]');
    await this.editorReady(page);
  }

  async publishPoint(page: Page) {
    const { x, y } = await pointOf(page, this.selectors.publish);
    return { x: x + HALF_BUTTON, y };
  }

  /** Like a script that has got hold of the closed root. */
  async scriptClick(page: Page, times = 1) {
    await page.evaluate((count) => document.querySelector('[sim=publish]').pressPublish(count), times);
  }

  async saveDraft(page: Page) {
    const { x, y } = await pointOf(page, this.selectors.publish);
    await this.saving('the draft', () => page.mouse.click(x - HALF_BUTTON, y));
  }

  /** What the page's watch for robots has noticed. */
  suspicions(page: Page): Promise<string[]> {
    return page.evaluate(() => globalThis.suspicions);
  }
}
