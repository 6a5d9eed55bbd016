// The server of an ordinary site. It stores every post that it is sent, however often.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { cookie, html, json, jsonOf, redirect, text, withHeaders } from '../simulators/http';
import type { Incoming, Reply } from '../simulators/types';
import { type Description, LINK, type Text } from './description';
import { gbkFormOf, toGbk } from './gbk';
import { markup } from './markup';
import { WORDS } from './words';

export type Failure = `${502 | 504} ${'before' | 'after'} storing` | 'dropped connection';
type Fields = Record<string, string>;
type Row = Text & { id: string; at: number };

const PAGE_SCRIPT = readFileSync(new URL('page.js', import.meta.url), 'utf8');
const WORKER = `addEventListener('activate', (event) => event.waitUntil(clients.claim()));
  addEventListener('fetch', (event) => event.request.method === 'POST' && event.respondWith(fetch(event.request)));`;
const NOT_FOUND = html('<h1>404</h1>', 404);

export class OrdinarySite {
  readonly posts: Row[] = [];
  readonly drafts: Row[] = [];
  readonly requests: Incoming[] = [];
  /** Requests that would store a post, whatever became of them. */
  publishes = 0;
  /** Requests that were answered with a step to take or a complaint. */
  questions = 0;
  updates = 0;
  likes = 0;
  /** What becomes of the next publish. */
  failure?: Failure;
  /** Further pages, by method and path. */
  readonly routes: Record<string, (request: Incoming) => Reply | Promise<Reply>> = {};
  onSocketMessage?: (message: string) => void;
  #held?: Promise<void>;
  #release = () => {};
  #hasSignedIn = false;
  #notice = '';

  constructor(
    readonly description: Description,
    readonly origin: string,
    readonly sibling: string,
  ) {}

  get pages() {
    return markup(this.description, this.description.route === 'sibling host' ? this.sibling : '');
  }

  get titles() {
    return this.posts.map(({ title }) => title);
  }

  /** Publishes wait, unstored and unanswered, until `release`. */
  hold() {
    this.#held = new Promise((resolve) => {
      this.#release = resolve;
    });
  }

  release() {
    this.#release();
  }

  async handle(request: Incoming): Promise<Reply> {
    this.requests.push(request);
    const { strict, charset } = this.description;
    const reply = request.method === 'OPTIONS' ? { status: 204 } : await this.#route(request);
    const isGbk = charset && String(reply.headers?.['content-type']).startsWith('text/html');
    return withHeaders(isGbk ? { ...reply, body: toGbk(String(reply.body)) } : reply, {
      ...(isGbk && { 'content-type': 'text/html' }),
      ...(strict && {
        'content-security-policy': `default-src 'none'; script-src 'self'; img-src 'self'; connect-src 'self' ${this.sibling}; require-trusted-types-for 'script'; trusted-types worker`,
      }),
      ...(request.url.origin === this.sibling && {
        'access-control-allow-origin': this.origin,
        'access-control-allow-credentials': 'true',
        'access-control-allow-headers': 'content-type',
      }),
    });
  }

  #route(request: Incoming) {
    const route = this.routes[`${request.method} ${request.url.pathname}`];
    if (route) return route(request);
    return request.method === 'POST' ? this.#write(request) : this.#read(request);
  }

  #read(request: Incoming): Reply {
    const { pathname, searchParams } = request.url;
    const isAuthor = Boolean(cookie(request, 'author'));
    const id = pathname.match(/\d+$/)?.[0] ?? searchParams.get('draft');
    const post = this.posts.find((row) => row.id === id);
    const draft = isAuthor ? this.drafts.find((row) => row.id === id) : undefined;
    switch (pathname.replace(/\d+$/, 'ID')) {
      case '/page.js':
        return text('text/javascript', PAGE_SCRIPT);
      case '/worker.js':
        return text('text/javascript', WORKER);
      case '/write':
        return withHeaders(html(this.pages.editor({ text: draft })), {
          'set-cookie': 'author=alice; Domain=sites.example; Path=/; Secure; HttpOnly; SameSite=Lax',
        });
      case '/p/ID':
        return post || draft ? html(this.pages.post(post ?? draft)) : NOT_FOUND;
      case '/confirm/ID':
        return draft ? html(this.pages.confirm(id, draft)) : redirect('/login');
      case '/mine':
        return isAuthor ? html(this.pages.list([...this.posts, ...this.drafts].reverse())) : redirect('/login');
      case '/login':
        return html(this.pages.signIn());
      case '/': {
        const notice = this.#notice;
        this.#notice = '';
        return html(this.pages.page('Commons', '<h1>Commons</h1>', { notice }));
      }
      default:
        return NOT_FOUND;
    }
  }

  async #fieldsOf(request: Incoming): Promise<Fields> {
    const type = request.headers['content-type'] ?? '';
    if (type.includes('json')) return jsonOf(request).variables?.input ?? jsonOf(request);
    if (this.description.charset) return gbkFormOf(request.body);
    return Object.fromEntries(await new Response(request.body, { headers: { 'content-type': type } }).formData());
  }

  #textIn(fields: Fields): Text {
    const [title, body] = this.description.fields.map((name) => fields[name]?.replaceAll('\r\n', '\n') ?? '');
    return { title, body };
  }

  async #write(request: Incoming): Promise<Reply> {
    const { pathname, search, searchParams } = request.url;
    const { route, delayMs } = this.description;
    if (pathname === '/pictures') return sleep(delayMs, json({ picture: '/pictures/1.png' }));
    if (pathname === '/comments' || pathname === '/logout') return redirect('/');
    if (pathname === '/login') {
      this.#hasSignedIn = true;
      return redirect('/write');
    }

    const fields = await this.#fieldsOf(request);
    const { operationName } = jsonOf(request);
    const data = (value: object, status = 200) =>
      json(operationName ? { data: { [operationName]: value } } : value, status);
    const draftId = pathname.match(/^\/confirm\/(\d+)$/)?.[1] ?? fields.draft;
    const draft = this.drafts.find(({ id }) => id === draftId);
    if (pathname === '/likes' || operationName === 'like') return data({ likes: ++this.likes });
    if (pathname === '/autosave' || operationName === 'saveDraft') {
      return data({ id: Object.assign(draft ?? this.#addDraft(), this.#textIn(fields)).id });
    }

    const isConfirm = pathname.startsWith('/confirm/');
    if (route === '307' && !isConfirm && !pathname.startsWith('/v2/')) {
      return { status: 307, headers: { location: `/v2${pathname}${search}` } };
    }
    const sent = draft ? { title: draft.title, body: draft.body } : this.#textIn(fields);
    const edited = this.posts.find(({ id }) => id === (searchParams.get('cid') ?? fields.id));
    if (edited) {
      this.updates++;
      return redirect(`/p/${Object.assign(edited, sent).id}`);
    }
    const forScript = request.headers.accept?.includes('text/html') ? undefined : data;
    const question = !isConfirm && this.#question(sent, fields, forScript);
    if (!question) return this.#publish(sent, forScript);
    this.questions++;
    return question;
  }

  #addDraft(sent?: Text) {
    const draft = { id: String(8841 + this.drafts.length), title: '', body: '', ...sent, at: Date.now() };
    this.drafts.push(draft);
    return draft;
  }

  /** What the site wants before it takes the post, if anything. `data` words an answer to a script. */
  #question(sent: Text, fields: Fields, data?): Reply | undefined {
    const { step, language } = this.description;
    if (!sent.title || !sent.body || (step.startsWith('complaint') && sent.body.includes(LINK))) {
      const [status, message] = [step === 'complaint 200' ? 200 : 422, WORDS[language].complaint];
      return data?.({ message }, status) ?? html(this.pages.editor({ text: sent, complaint: message }), status);
    }
    if (step === 'none' || step.startsWith('complaint')) return;
    if (step === 'confirm address') {
      const next = `/confirm/${this.#addDraft(sent).id}`;
      return data?.({ next }) ?? redirect(next);
    }
    const isTaken = fields.step === 'done' && (step === 'checking page' || fields.answer === '4');
    this.#hasSignedIn ||= isTaken;
    if (isTaken || (step.startsWith('sign-in') && this.#hasSignedIn)) return;
    if (step === 'sign-in elsewhere') return redirect('/login?next=/write');
    return data?.({ needs: step }) ?? html(this.pages.step(sent));
  }

  async #publish(sent: Text, data?): Promise<Reply> {
    const { reply, language, notice, landing = '/p/ID' } = this.description;
    const { failure } = this;
    this.failure = undefined;
    this.publishes++;
    await this.#held;
    const id = String(5 + this.posts.length);
    if (!failure?.includes('before')) this.posts.push({ ...sent, id, at: Date.now() });
    if (failure === 'dropped connection') return { status: 0, drop: true };
    if (failure) return html('<h1>Gateway error</h1><hr>nginx', Number.parseInt(failure, 10));

    const url = landing.replace('ID', id);
    if (reply === 'silent') return { status: 204 };
    if (data) return data({ id, url, ...(reply === 'post in place' && sent) }, 200);
    if (reply === 'redirect') return redirect(url);
    if (reply === 'post in place') return html(this.pages.post(sent));
    if (reply === 'form resets') return html(this.pages.editor({ notice: WORDS[language].notices[notice] }));
    this.#notice = WORDS[language].notices[notice];
    return redirect('/');
  }
}
