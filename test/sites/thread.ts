// A thread with boxes for replies, on an ordinary site. It stores every reply that it is sent, however often.
import { readFileSync } from 'node:fs';
import { escapeHtml, html, json, jsonOf, redirect, text } from '../simulators/http';
import type { Incoming, Reply } from '../simulators/types';
import type { OrdinarySite } from './site';

export interface ThreadSettings {
  box: keyof typeof BOXES;
  sends: 'form' | 'JSON' | 'multipart' | 'GraphQL' | 'WebSocket';
  key: 'Enter' | 'Ctrl+Enter';
  clears: 'at once' | 'after the reply' | 'never';
  composers: number;
  /** The page tries once more by itself after a failure. */
  retries?: boolean;
  autosaves?: boolean;
}

const BOXES = {
  textarea: '<textarea sim="box" name="text" rows="3" cols="60"></textarea>',
  line: '<input sim="box" name="text" size="60">',
  rich: '<div sim="box" contenteditable="true" style="min-height:50px;width:450px;border:1px solid"></div>',
  frame: '<iframe sim="box" width="450" height="50"></iframe>',
  shadow: '<textarea sim="box" rows="3" cols="60"></textarea>',
};
const USUAL: ThreadSettings = { box: 'textarea', sends: 'JSON', key: 'Ctrl+Enter', clears: 'never', composers: 1 };

const render = (source: string) =>
  escapeHtml(source.replace(/<[^>]*>/g, ''))
    .replace(/\*\*(.+?)\*\*/g, '<b>$1</b>')
    .replace(/\[(.+?)\]\((.+?)\)/g, '<a href="$2">$1</a>');

export class Thread {
  readonly replies: string[] = [];
  /** Writes that arrived, by what they do. */
  readonly writes = { reply: 0, look: 0, keep: 0 };
  /** What becomes of the next reply. */
  failure?: '504 after storing' | '504 before storing' | 'expired 403' | 'expired 200';
  readonly settings: ThreadSettings;
  #held?: Promise<void>;
  release = () => {};

  constructor(
    readonly site: OrdinarySite,
    settings: Partial<ThreadSettings> = {},
  ) {
    this.settings = { ...USUAL, ...settings };
    const script = readFileSync(new URL('thread-page.js', import.meta.url), 'utf8');
    site.routes['GET /thread.js'] = () => text('text/javascript', script);
    site.routes['GET /t/7'] = () => html(this.#page());
    for (const path of ['/graphql', '/api/reply', '/api/look', '/api/keep'])
      site.routes[`POST ${path}`] = (request) => this.#write(request);
    site.onSocketMessage = (message) => {
      this.writes.reply++;
      this.replies.push(JSON.parse(message.slice(2))[1].text);
    };
  }

  get reads() {
    return this.site.requests.filter(({ method, url }) => method === 'GET' && url.pathname === '/t/7').length;
  }

  hold() {
    this.#held = new Promise((resolve) => {
      this.release = resolve;
    });
  }

  #page() {
    const { box, sends, composers } = this.settings;
    const buttons = '<p><button sim="send">Gönder</button> <button sim="preview" type="button">Preview</button></p>';
    const [open, close] =
      sends === 'form' ? ['<form method="post" action="/api/reply">', '</form>'] : ['<div>', '</div>'];
    return `<!doctype html><meta charset="utf-8"><title>A thread</title>
      <meta name="thread" content="${escapeHtml(JSON.stringify(this.settings))}"><script type="module" src="/thread.js"></script>
      <body><h1>A thread</h1>${`<section sim="composer">${open}${BOXES[box]}${buttons}${close}</section>`.repeat(composers)}
      <ol>${this.replies.map((reply) => `<li>${render(reply)}</li>`).join('')}</ol></body>`;
  }

  async #write(request: Incoming): Promise<Reply> {
    const type = request.headers['content-type'] ?? '';
    const sent = type.includes('form')
      ? Object.fromEntries(await new Response(request.body, { headers: { 'content-type': type } }).formData())
      : jsonOf(request);
    const operation = /\{ (\w+)/.exec(sent.query ?? '')?.[1] ?? request.url.pathname.slice('/api/'.length);
    this.writes[operation]++;
    if (operation !== 'reply') return json({});
    const { failure } = this;
    this.failure = undefined;
    await this.#held;
    if (failure?.startsWith('expired')) return html('Wrong token.', Number(failure.slice(-3)));
    if (failure !== '504 before storing') this.replies.push((sent.variables ?? sent).text);
    if (failure) return html('<h1>Gateway Time-out</h1>', 504);
    return this.settings.sends === 'form' ? redirect('/t/7') : json({ id: this.replies.length });
  }
}
