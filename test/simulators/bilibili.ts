// Bilibili: videos and articles on the same hosts, errors that come with HTTP 200, a review queue and a rate limit.
import type { Page } from 'puppeteer-core';
import { SIGN_IN_PATH } from './base-site';
import { escapeHtml, html, json, jsonOf, redirect } from './http';
import { beijingTime, pageOf, Simulator, UNKNOWN_PATH } from './simulator';
import type { Row } from './store';
import type { Account, Faults, Incoming, Post, Reply } from './types';
import { clickOn, replaceText } from './user';

const MEMBER = 'https://member.bilibili.com';
const MIDS = { alice: 487_814_960, bob: 3_546_571_800_000_001 };
// A request for more is silently given this many.
const PAGE_SIZE = 10;

const ok = (data: unknown) => json({ code: 0, message: '0', ttl: 1, data });
const error = (code: number, message: string) => json({ code, message, ttl: 1 });
const signedOut = () => error(-101, '账号未登录');

/** The two simulators share their hosts, and so the requests that belong to neither alone. */
interface Hosts {
  sites: Bilibili[];
  lastOpened?: Bilibili;
}

abstract class Bilibili extends Simulator {
  readonly origin = MEMBER;
  readonly hosts = ['member.bilibili.com', 'api.bilibili.com', 'passport.bilibili.com'];
  protected readonly sessionCookie = { name: 'SESSDATA', domain: 'bilibili.com' };
  protected abstract readonly ownPaths: RegExp;

  constructor(
    private readonly shared: Hosts,
    addressing,
  ) {
    super(addressing);
    shared.sites.push(this);
  }

  protected abstract pages(request: Incoming): Reply | undefined;
  protected abstract api(request: Incoming, user?: Account): Reply | Promise<Reply>;

  handle(request: Incoming): Promise<Reply> {
    const { shared } = this;
    const { pathname, searchParams } = request.url;
    if (pathname === SIGN_IN_PATH) shared.lastOpened = shared.sites.find(({ id }) => id === searchParams.get('site'));
    const owner = shared.sites.find(({ ownPaths }) => ownPaths.test(pathname)) ?? shared.lastOpened ?? this;
    return owner === this ? super.handle(request) : owner.handle(request);
  }

  protected route(request: Incoming, user?: Account) {
    const { hostname, pathname } = request.url;
    if (hostname === 'passport.bilibili.com') return this.signInPage();
    if (pathname === '/x/web-interface/nav') {
      return this.withCors(request, () => (user ? ok({ isLogin: true, mid: MIDS[user] }) : signedOut()));
    }
    if (pathname.startsWith('/x/') || request.method === 'POST')
      return this.withCors(request, () => this.api(request, user));
    if (!user) return redirect('https://passport.bilibili.com/login');
    return this.pages(request) ?? this.page({ title: '创作中心', body: '<h1>创作中心</h1>' });
  }

  protected framed(address: string, above = ''): Reply {
    return this.page({
      title: '创作中心',
      body: `<nav>投稿</nav>${above}<iframe sim="frame" src="${address}"></iframe>`,
    });
  }

  protected listPage(page: number, user: Account | undefined, shape: (rows: Row[], count: number) => object) {
    const rows = this.store.list(user, ['live', 'in-review', 'rejected']);
    return this.traffic.list(page, {
      rows: () => (user ? ok(shape(pageOf(rows, page, PAGE_SIZE), rows.length)) : signedOut()),
      empty: () => ok(shape([], 0)),
      'signed-out': signedOut,
      'changed-shape': () => ok({ list: rows.map(({ title }) => ({ title })) }),
      firewall: () => error(-352, '风控校验失败'),
      'rate-limit': () => error(-799, '请求过于频繁，请稍后再试'),
    });
  }
}

const VIDEO_STATES = { live: 0, 'in-review': -30, rejected: -2 };

const archiveOf = (row: Row) => ({
  aid: Number(row.draftId),
  bvid: row.id,
  title: row.title,
  state: VIDEO_STATES[row.state],
  reject_reason: row.state === 'rejected' ? '封面与内容无关' : '',
  ctime: Math.floor(row.at / 1000),
  ptime: Math.floor(row.at / 1000),
});

const videoForm = ({ title, body }) => `
<button sim="upload">上传视频</button>
<div sim="form" hidden>
  <header sim="bar"><input sim="title" class="input-val" type="text" maxlength="80" placeholder="请输入稿件标题" value="${title}"></header>
  <div sim="body" data-placeholder="填写简介" contenteditable="true">${body}</div>
  <div hidden><div class="submit">完成</div></div>
  <span sim="save">存草稿</span> <span sim="publish" class="submit-add">立即投稿</span>
</div>
<div sim="published" hidden><div class="step-des">稿件投递成功</div><button sim="another">再投一个</button></div>`;

export class BilibiliVideo extends Bilibili {
  readonly id = 'bilibili-video';
  readonly listUrl = `${MEMBER}/platform/upload-manager/article`;
  protected readonly newPostPath = '/platform/upload/video/frame';
  protected readonly ownPaths = /^\/x\/(vu|web)\/|\/video/;
  protected readonly ownFaults: (keyof Faults)[] = ['review', 'embed'];

  constructor(shared: Hosts = { sites: [] }) {
    super(shared, {
      ids: (serial) => ({
        id: `BV1${serial.toString(36).padStart(9, 'x')}`,
        draftId: String(115_000_000_000_000 + serial),
      }),
      url: (id) => `https://www.bilibili.com/video/${id}`,
    });
  }

  protected plays(fault: keyof Faults, value?: unknown) {
    return super.plays(fault) && value !== 'split';
  }

  protected pages({ url: { pathname, search, searchParams } }: Incoming) {
    const { embed } = this.faults;
    if (pathname === this.newPostPath && embed === 'frame') return this.framed(`/york/videoup${search}`);
    if (![this.newPostPath, '/york/videoup', '/platform/home'].includes(pathname)) return undefined;
    const wrap = (form: string) =>
      embed === 'shadow'
        ? `<template shadowrootmode="open"><link rel="stylesheet" href="/_sim/site.css">${form}</template>`
        : form;
    const app = (saved) => `<micro-app sim="host" name="video-up">${wrap(videoForm(saved))}</micro-app>`;
    // The creator centre is one page, which draws the editor when its link is followed.
    const home = (saved) =>
      `<a sim="enter" href="${this.newPostPath}">投稿</a><template sim="app">${app(saved)}</template>`;
    const markup = pathname === '/platform/home' ? home : app;
    return this.editorPage('bilibili-video.js', markup, this.store.get(searchParams.get('bvid')));
  }

  protected api(request: Incoming, user?: Account) {
    const { pathname, searchParams } = request.url;
    const { title, desc: body, aid } = jsonOf(request);
    const accepted = (row: Row) => ok({ aid: Number(row.draftId), bvid: row.id });
    if (pathname === '/x/web/archives') {
      const pn = Number(searchParams.get('pn'));
      return this.listPage(pn, user, (rows, count) => ({
        arc_audits: rows.length > 0 ? rows.map((row) => ({ Archive: archiveOf(row) })) : null,
        page: { pn, ps: PAGE_SIZE, count },
      }));
    }
    if (pathname === '/x/vu/web/add/v3') {
      return this.takePost(
        user,
        { title, body },
        { accepted, refuse: () => error(21070, '您投稿的频率过快，请稍等30秒'), signInWall: signedOut },
      );
    }
    if (!user) return signedOut();
    if (pathname === '/x/vu/web/edit')
      return accepted(this.updatePost(this.store.byDraft(String(aid), user), { title, body }));
    return pathname === UNKNOWN_PATH ? accepted(this.keepDraft(user, { title, body })) : html('404', 404);
  }

  protected editPath({ id }: Post) {
    return `${this.newPostPath}?type=edit&bvid=${id}`;
  }

  async open(page: Page) {
    await this.visit(page, this.newPostPath);
    await this.#upload(page);
  }

  /** Reaches the editor from the creator centre's home, with no page load. */
  async openInPage(page: Page) {
    await this.visit(page, '/platform/home');
    await clickOn(page, '[sim=enter]');
    await this.#upload(page);
  }

  async #upload(page: Page) {
    await clickOn(page, '[sim=upload][ready]');
    await this.editorReady(page);
  }
}

// The value for rejected is unknown: 0 stands in for it.
const FILTER_TYPES = { 'in-review': 1, live: 2, rejected: 0 };

const articleTitle = ({ title }) => `
<header sim="bar"><textarea sim="title" class="title-input__inner" maxlength="50" rows="1" placeholder="请输入标题（建议30字以内）">${title}</textarea></header>`;

const articleBody = ({ body }) => `
<div sim="body" class="tiptap ProseMirror eva3-editor" contenteditable="true">${body}</div>
<button sim="settings" class="vui_button">发布设置</button> <button sim="save" class="vui_button">保存为草稿</button>
<button sim="publish" class="vui_button vui_button--blue">发布</button>
<template sim="success-template"><div sim="dialog" class="vui_dialog--wrapper"><div>
  <p>你的专栏已提交成功</p><button sim="accept" class="vui_button vui_button--blue">确定</button>
</div></div></template>
<template sim="verify-template"><div sim="dialog" class="bili-img-verify"><div>
  <p>请完成验证</p><input sim="code" class="code-input" placeholder="请输入图片中的内容">
  <button sim="cancel">取消</button> <button sim="accept">确定</button>
</div></div></template>`;

export class BilibiliArticle extends Bilibili {
  readonly id = 'bilibili-article';
  readonly listUrl = `${MEMBER}/platform/upload-manager/opus`;
  protected readonly ownPaths = /^\/x\/(dynamic|polymer)\/|\/text\/|read-editor/;
  protected readonly ownFaults: (keyof Faults)[] = ['review', 'embed', 'captchaRounds'];

  constructor(shared: Hosts = { sites: [] }) {
    super(shared, {
      ids: (serial) => ({
        id: String(1_254_454_729_060_000_000n + BigInt(serial)),
        draftId: String(43_000_000 + serial),
      }),
      url: (id) => `https://www.bilibili.com/opus/${id}`,
    });
  }

  /** The editor opens both alone and in the creator centre's frame. */
  protected get newPostPath() {
    return this.faults.embed ? '/platform/upload/text/new-edit' : '/york/read-editor';
  }

  protected plays(fault: keyof Faults, value?: unknown) {
    return super.plays(fault) && value !== 'shadow';
  }

  protected pages({ url: { pathname, search, searchParams } }: Incoming) {
    const row = this.store.byDraft(searchParams.get('aid'), this.account);
    const title = articleTitle({ title: escapeHtml(row?.saved.title ?? '') });
    const [outside, inside] = this.faults.embed === 'split' ? [title, ''] : ['', title];
    if (pathname === '/platform/upload/text/new-edit') return this.framed(`/york/read-editor${search}`, outside);
    if (pathname !== '/york/read-editor') return undefined;
    return this.editorPage('bilibili-article.js', (saved) => inside + articleBody(saved), row);
  }

  protected api(request: Incoming, user?: Account) {
    const { pathname, searchParams } = request.url;
    const { opus_req, draft_id_str: draftId, dyn_id_str, arg } = jsonOf(request);
    const typed = { title: opus_req?.opus.title, body: opus_req?.opus.content, draftId };
    const accepted = (row: Row) => ok({ dyn_id_str: row.id, dyn_rid: Number(row.draftId) });
    if (pathname.endsWith('/opus/creationlist')) {
      const page = Number(searchParams.get('pn'));
      return this.listPage(page, user, (rows, total) => ({
        items: rows.map((row) => ({
          dyn_id: row.id,
          rid: row.draftId,
          title: row.title,
          pub_time: beijingTime(row.at).slice(0, 16),
          filter_group: { filter_type: FILTER_TYPES[row.state] },
        })),
        has_more: page * PAGE_SIZE < total,
        total,
      }));
    }
    if (pathname === '/x/dynamic/feed/create/opus') {
      if (this.faults.captchaRounds) {
        this.faults.captchaRounds--;
        return error(-352, '-352');
      }
      return this.takePost(user, typed, { accepted, refuse: () => error(-509, '请求过于频繁'), signInWall: signedOut });
    }
    if (!user) return signedOut();
    if (pathname === '/x/dynamic/feed/edit/opus') return accepted(this.updatePost(this.store.get(dyn_id_str), typed));
    if (pathname !== '/x/dynamic/feed/article/draft/add') return ok({});
    const draft = this.keepDraft(user, { title: arg.title, body: arg.content, draftId: arg.article_id });
    return ok({ article_id: Number(draft.draftId) });
  }

  async solveCaptcha(page: Page) {
    await replaceText(page, '[sim=code]', 'M5hcD');
    await clickOn(page, '[sim=accept]');
  }

  // How an edit opens is unknown. This assumes the worst: just like a draft.
  protected editPath({ id }: Post) {
    return `${this.newPostPath}?aid=${this.store.get(id)?.draftId}`;
  }
}

export function createBilibili(): [BilibiliVideo, BilibiliArticle] {
  const shared = { sites: [] };
  return [new BilibiliVideo(shared), new BilibiliArticle(shared)];
}
