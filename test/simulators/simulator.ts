// A site whose posts live in memory. A platform adds only its routes, markup and traps.
//
// Page scripts and drivers find elements by a `sim` attribute, which no real site has, so that they keep working when
// every class is renamed.
import { readFile } from 'node:fs/promises';
import type { Page } from 'puppeteer-core';
import { inPage } from '../harness/in-page';
import { until } from '../harness/wait';
import { BaseSite, type Seed, SIGN_IN_PATH } from './base-site';
import { cookie, escapeHtml, html, redirect, text, withHeaders } from './http';
import { type Addressing, type Row, Store } from './store';
import type { Account, Faults, Incoming, Post, PostState, Reply } from './types';
import { clickInFrame, clickOn, waitVisible } from './user';

const ASSET_TYPES = { js: 'text/javascript', css: 'text/css', html: 'text/html' };
const OWN_FAULTS: (keyof Faults)[] = [
  'review',
  'checkForbid',
  'updateLooksLikePublish',
  'embed',
  'markdown',
  'lateTitle',
  'sms',
  'kind',
  'dueAt',
  'captchaRounds',
];

const toPost = ({ id, title, body, state, account, at, url, address, isAssumed }: Row): Post => ({
  id,
  title,
  body,
  state,
  account,
  at,
  url,
  ...(address && { address }),
  ...(isAssumed && { isAssumed }),
});

const renameClasses = (markup: string) =>
  markup.replace(/ class="([^"]*)"/g, (_, names: string) => {
    const renamed = names.replace(/\S+/g, (name) => `x${Buffer.from(name).toString('hex').slice(-10)}`);
    return ` class="${renamed}"`;
  });

const renameFormAddress = (markup: string) =>
  markup.replace(
    /formaction="(?:https:\/\/[^/"]+)?([^"]*\/publish)"/,
    (_, path: string) => `formaction="/v9/${Buffer.from(path).toString('hex')}"`,
  );

export abstract class Simulator extends BaseSite {
  readonly selectors = { title: '[sim=title]', body: '[sim=body]', publish: '[sim=publish]' };
  /** Those that came to the renamed publish address. */
  renamedRequests = 0;
  protected readonly store: Store;
  protected abstract readonly sessionCookie: { name: string; domain: string };
  /** Which of the faults that only some platforms have apply here. */
  protected abstract readonly ownFaults: (keyof Faults)[];

  constructor(addressing: Addressing) {
    super();
    this.store = new Store(addressing);
  }

  /** `user` is undefined for a request that is not signed in. */
  protected abstract route(request: Incoming, user: Account | undefined): Reply | Promise<Reply>;

  async handle(request: Incoming): Promise<Reply> {
    const { pathname, searchParams } = request.url;
    const { name, domain } = this.sessionCookie;
    if (pathname === SIGN_IN_PATH) {
      return withHeaders(redirect(searchParams.get('next') ?? '/'), {
        'set-cookie': `${name}=${searchParams.get('as')}; Domain=${domain}; Path=/; Max-Age=86400; Secure; HttpOnly; SameSite=Lax`,
      });
    }
    const asset = pathname.match(/^\/_sim\/([\w-]+\.(js|css|html))$/);
    if (asset)
      return text(ASSET_TYPES[asset[2]], await readFile(new URL(`pages/${asset[1]}`, import.meta.url), 'utf8'));
    if (pathname === '/favicon.ico') return { status: 204 };

    this.traffic.requests.push(request);
    const renamed = pathname.match(/^\/v9\/(\w+)$/)?.[1];
    this.renamedRequests += Number(renamed !== undefined);
    if (renamed) request.url.pathname = Buffer.from(renamed, 'hex').toString();
    return this.route(request, this.faults.signInWall ? undefined : (cookie(request, name) as Account | undefined));
  }

  async posts(...states: PostState[]) {
    const wanted = states.length > 0 ? states : ['live', 'in-review'];
    return this.store
      .all()
      .filter(({ state }) => wanted.includes(state))
      .map(toPost);
  }

  releaseList() {
    this.faults.listLag = false;
    for (const row of this.store.all()) row.lagging = false;
  }

  answerDialog(page: Page, answer: 'accept' | 'cancel') {
    const solve = answer === 'accept' && this.faults.dialog === 'captcha';
    return solve ? clickInFrame(page, '[sim=captcha]') : clickOn(page, `[sim=${answer}]`);
  }

  async prepare(page: Page) {
    await waitVisible(page, this.selectors.publish);
  }

  /** For an editor that has no save button, and saves as the user types. */
  protected async autosaved(page: Page) {
    await until(() => inPage(page, () => !document.querySelector('[sim=status][saving]')), 'the autosave');
  }

  saveDraft(page: Page) {
    return this.saving('the draft', () => clickOn(page, '[sim=save]'));
  }

  protected plays(fault: keyof Faults) {
    return !OWN_FAULTS.includes(fault) || this.ownFaults.includes(fault);
  }

  protected async clear() {
    this.store.clear();
  }

  protected async insert(titles: string[], seed: Seed) {
    return titles.map((title) => toPost(this.store.add({ ...seed, title, body: seed.body ?? 'An earlier text.' })));
  }

  protected async setState(id: string, state: PostState) {
    const row = this.store.get(id);
    if (!row) throw new Error(`${this.id} has no post ${id}`);
    row.state = state;
  }

  protected publishDraft(draft: Row): Row {
    return this.store.publish(draft, this.faults.review ? 'in-review' : 'live', Boolean(this.faults.listLag));
  }

  /** Stores what an editor sent, as a new draft unless it names one. */
  protected keepDraft(account: Account, { title = '', body = '', draftId = '' }: Typed): Row {
    const draft = this.store.byDraft(draftId, account) ?? this.store.add({ state: 'draft', account });
    this.store.save(draft, { title, body });
    this.traffic.saves++;
    return draft;
  }

  protected updatePost(post: Row, { title = '', body = '' }: Typed): Row {
    this.traffic.saves++;
    return Object.assign(post, { title, body, saved: { title, body } });
  }

  /** Answers a publish request that carries the post, under whatever fault is set. */
  protected takePost(user: Account | undefined, typed: Typed, words: PublishWords): Promise<Reply> {
    const accept = (act: (draft: Row) => Row) => () =>
      user ? words.accepted(act(this.keepDraft(user, typed))) : words.signInWall();
    return this.traffic.publish({
      ...words,
      store: accept((draft) => Object.assign(this.publishDraft(draft), { address: typed.address })),
      vanish: accept((draft) => draft),
    });
  }

  /** Lets the site's own pages call another of its hosts. */
  protected async withCors({ method, headers }: Incoming, answer: () => Reply | Promise<Reply>): Promise<Reply> {
    const reply = method === 'OPTIONS' ? { status: 204 } : await answer();
    if (!this.hosts.some((host) => headers.origin === `https://${host}`)) return reply;
    return withHeaders(reply, {
      'access-control-allow-origin': headers.origin,
      'access-control-allow-credentials': 'true',
      'access-control-allow-methods': 'GET, POST, PUT',
      'access-control-allow-headers': headers['access-control-request-headers'] ?? '',
    });
  }

  /** No fact sheet describes one, so it is only a password form. */
  protected signInPage(): Reply {
    return this.page({ title: 'Sign in', body: '<form><input name="user"><input type="password"></form>' });
  }

  /** An editor, filled in from the draft or post that it opens. */
  protected editorPage(script: string, markup: (saved: Row['saved']) => string, row?: Row): Reply {
    const { title = '', body = '' } = row?.saved ?? {};
    const opened = row ? { id: row.id, draftId: row.draftId, published: row.state !== 'draft' } : {};
    return this.page({
      title: this.id,
      head: `<meta sim="opened" content="${escapeHtml(JSON.stringify(opened))}">`,
      body: markup({ title: escapeHtml(title), body: escapeHtml(body) }) + EDITOR_TEMPLATES,
      script,
    });
  }

  /** A whole page. `script` names a file in `pages/`. */
  protected page({ title, head = '', body, script, status }: PageParts): Reply {
    const { hostilePage, renameClasses: rename } = this.faults;
    const markup = `<!doctype html>
<html><head><meta charset="utf-8"><title>${escapeHtml(title)}</title>${head}
<meta sim="faults" content="${escapeHtml(JSON.stringify(this.faults))}">
<link rel="stylesheet" href="/_sim/site.css">${hostilePage ? '<link rel="stylesheet" href="/_sim/hostile.css">' : ''}
${script ? `<script type="module" src="/_sim/${script}"></script>` : ''}
</head><body>${body}</body></html>`;
    const moved = this.faults.renameAddress ? renameFormAddress(markup) : markup;
    const reply = html(rename ? renameClasses(moved) : moved, status);
    if (!hostilePage) return reply;
    const own = this.hosts.map((host) => `https://${host}`).join(' ');
    return withHeaders(reply, {
      'content-security-policy': `default-src 'none'; script-src 'self'; style-src 'self'; frame-src 'self'; connect-src ${own}; require-trusted-types-for 'script'`,
    });
  }
}

export interface Typed {
  title?: string;
  body?: string;
  draftId?: string;
  address?: string;
}

interface PublishWords {
  accepted(row: Row): Reply;
  refuse(): Reply;
  signInWall(): Reply;
}

/** Stands in for an address that no fact sheet gives, so that the guard cannot be built to agree with a guess. */
export const UNKNOWN_PATH = '/_sim/unknown';

export const pageOf = <Item>(items: Item[], page: number, size: number) => items.slice((page - 1) * size, page * size);

/** Like `2026-06-04 20:24:52`. */
export const beijingTime = (at: number) => new Date(at + 8 * 3_600_000).toISOString().slice(0, 19).replace('T', ' ');

export interface PageParts {
  title: string;
  head?: string;
  body: string;
  script?: string;
  status?: number;
}

/** Markup for `pages/editor.js`. The toast's and the dialog's are not in any fact sheet, so they carry only ARIA. */
export const EDITOR_TEMPLATES = `
<template sim="toast-template"><div sim="toast" role="alert"></div></template>
<template sim="confirm-template"><div sim="dialog" role="dialog" aria-modal="true"><div>
  <p>确认要公开这篇文章吗？</p><button type="button" sim="cancel">取消</button> <button type="button" sim="accept">确定</button>
</div></div></template>
<template sim="captcha-template"><div sim="dialog"><div>
  <iframe sim="captcha" src="/_sim/captcha.html"></iframe><p><button type="button" sim="cancel">取消</button></p>
</div></div></template>`;
