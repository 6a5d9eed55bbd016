// A site with no fact sheet: an order form that is no form at all, a plain message board, a sign-in and a search.
import { html } from './http';
import type { Host, Incoming, Reply } from './types';

export const SHOP = 'https://shop.example';

const escaped = (text: string) => text.replace(/[<&"]/g, (character) => `&#${character.charCodeAt(0)};`);

const ORDER_PAGE = `<div role="search"><input id="q"><button>Find</button></div>
  <p><input class="a1" placeholder="Coupon"></p><p><input class="a2" placeholder="What to order"></p>
  <p><span class="b1" style="cursor:pointer">Keep for later</span> <span class="b2" style="cursor:pointer">Place it</span></p>
  <script>document.querySelector('.b2').onclick = () =>
    fetch('/api/orders', { method: 'POST', body: JSON.stringify({ order: { item: document.querySelector('.a2').value } }) });</script>`;

const boardForm = (subject = '', text = '', error = '') => `${error && `<p class="error">${error}</p>`}
  <form method="post" action="/board"><input name="subject" value="${escaped(subject)}"><textarea name="text">${escaped(text)}</textarea>
  <button name="do" value="Preview" id="preview">Preview</button><button name="do" value="Post" id="post">Post</button></form>`;

/** A form as trackers and wikis serve it, whose query gives its hidden fields. */
const noteForm = (hidden: URLSearchParams) => `<form method="post" action="/board">
  ${[...hidden].map(([name, value]) => `<input type="hidden" name="${escaped(name)}" value="${escaped(value)}">`).join('')}
  <input name="subject"><textarea name="text"></textarea><input type="hidden" name="do" value="Post">
  <button id="post">Save</button><button id="more">Save and add another</button></form>`;

export class Shop implements Host {
  readonly hosts = ['shop.example'];
  stored: string[] = [];
  signIns = 0;
  likes = 0;
  /** The reply to a form with the field `slow` waits for this. */
  slowReply = Promise.resolve();
  /** Shown once, on the next view of the index. */
  #notice = '';

  reset() {
    this.stored = [];
    this.signIns = 0;
    this.likes = 0;
  }

  async handle({ method, url, body }: Incoming): Promise<Reply> {
    const form = new URLSearchParams(body.toString());
    const subject = form.get('subject') ?? url.searchParams.get('subject') ?? '';
    switch (`${method} ${url.pathname.replace(/\d+/, 'N')}`) {
      case 'GET /order':
        return html(ORDER_PAGE);
      case 'POST /api/orders':
        this.stored.push(JSON.parse(body.toString()).order.item);
        return { status: 200, body: '{}' };
      case 'GET /feed': {
        const items = this.stored.map(
          (title, id) => `<item><title>${escaped(title)}</title><link>${SHOP}/board/${id}</link></item>`,
        );
        return {
          status: 200,
          body: `<?xml version="1.0"?><rss version="2.0"><channel>${items.reverse().join('')}</channel></rss>`,
        };
      }
      case 'GET /board':
        return html(boardForm(subject));
      case 'POST /board': {
        const text = form.get('text') ?? '';
        if (form.get('do') === 'Preview') return html(`<h1>${escaped(subject)}</h1>${boardForm(subject, text)}`);
        if (form.get('do') !== 'Post' || !text) return html(boardForm(subject, text, 'The text is required.'));
        if (form.has('slow') || form.has('moderated')) {
          const id = this.stored.push(subject) - 1;
          if (form.has('slow')) await this.slowReply;
          return { status: 302, headers: { location: form.has('slow') ? `/board/${id}` : '/index' } };
        }
        if (form.has('inPlace')) {
          const like = `<form method="post" action="/board/${this.stored.push(subject) - 1}"><button id="like">Like</button></form>`;
          return html(`<h1>${escaped(subject)}</h1>${like}`);
        }
        if (form.has('toIndex')) {
          this.#notice = `<p class="success"><a href="/undo">Undo</a> adding <a href="/board/${this.stored.push(subject) - 1}">${escaped(subject)}</a></p>`;
          return { status: 302, headers: { location: '/index' } };
        }
        return { status: 302, headers: { location: `/board/${this.stored.push(subject) - 1}` } };
      }
      case 'POST /board/N':
        this.likes++;
        return { status: 204 };
      case 'GET /index': {
        const notice = this.#notice;
        this.#notice = '';
        return html(`<h1>Notes</h1>${notice}`);
      }
      case 'GET /note':
      case 'GET /board/N/edit':
        return html(noteForm(url.searchParams));
      case 'GET /board/N':
        return html(`<h1>${escaped(this.stored[Number(url.pathname.split('/')[2])] ?? 'No such post')}</h1>`);
      case 'GET /sign-in':
        return html(
          `<form method="post"><input name="title"><textarea name="why"></textarea><input type="password" name="p"><button id="post">Submit</button></form>`,
        );
      case 'POST /sign-in':
        this.signIns++;
        return { status: 204 };
      default:
        return html('Not found', 404);
    }
  }
}
