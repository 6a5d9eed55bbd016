// An ordinary site's pages. Scripts and tests find elements by a `sim` attribute, as on the simulators.
import { createHash } from 'node:crypto';
import { escapeHtml } from '../simulators/http';
import { type Description, isForm, type Text } from './description';
import { WORDS } from './words';

const FURNITURE = {
  search: '<form action="/search"><input name="q"> <button>🔍</button></form>',
  logout: '<form method="post" action="/logout"><input type="hidden" name="csrf" value="c1"><button>⏻</button></form>',
  like: '<button type="button" sim="like">♥</button>',
  comment: '<form method="post" action="/comments"><textarea name="comment"></textarea> <button>💬</button></form>',
};

export const hidden = (fields: Record<string, string>) =>
  Object.entries(fields)
    .map(([name, value]) => `<input type="hidden" name="${escapeHtml(name)}" value="${escapeHtml(value)}">`)
    .join('');

export function markup(site: Description, api: string) {
  const words = WORDS[site.language];
  const [titleField, bodyField] = site.fields;
  const classOf = (name: string) =>
    site.classSalt ? `_${createHash('sha256').update(`${site.classSalt}${name}`).digest('hex').slice(0, 6)}` : name;
  const furniture = (...names: string[]) =>
    site.furniture.flatMap((name) => (names.includes(name) ? FURNITURE[name] : [])).join('');
  const asks = {
    'checking page': '',
    captcha: `<p>${words.captcha} <input sim="answer" name="answer"></p>`,
    'sign-in': `<p>${words.signIn} <input name="user" value="alice"> <input sim="answer" type="password" name="answer"></p>`,
  };

  function page(title: string, main: string, { notice = '' } = {}) {
    const settings = { ...site, api, isForm: isForm(site), words, head: undefined };
    return `<!doctype html><html lang="${site.language}"><head><meta charset="${site.charset ?? 'utf-8'}">
      <title>${escapeHtml(title)} · Commons</title>${site.head ?? ''}
      <meta name="site" content="${escapeHtml(JSON.stringify(settings))}"><script type="module" src="/page.js"></script>
      </head><body><header><a href="/">Commons</a>${furniture('search', 'logout')}</header>
      <main>${main}</main>
      <div sim="notice" class="${classOf('toast')}" ${site.classSalt ? '' : 'role="alert"'}>${notice}</div>
      <footer>${furniture('like', 'comment')}</footer></body></html>`;
  }

  function editorForm(address: string, { title = '', body = '' }: Partial<Text>, extra = {}) {
    const target = site.transport === 'form in a new tab' ? ' target="_blank"' : '';
    return `<form sim="editor" class="${classOf('editor')}" method="post" action="${escapeHtml(address)}"${target}>
      ${hidden({ csrf: 'c1', ...extra })}
      <p><label>${words.title} <input sim="title" name="${titleField}" value="${escapeHtml(title)}" required></label></p>
      <p><textarea sim="body" name="${bodyField}" rows="6" cols="60" required>${escapeHtml(body)}</textarea></p>
      <button sim="publish" class="${classOf('primary')}">${words.publish}</button></form>`;
  }

  const stepForm = (address: string, step: string, fields: Record<string, string>) =>
    `<form sim="step" method="post" action="${escapeHtml(address)}">${hidden(fields)}${asks[step]}
     <button sim="next">${words.next}</button></form>`;
  const article = ({ title, body }: Text) =>
    `<article><h1>${escapeHtml(title)}</h1><p>${escapeHtml(body)}</p></article>`;

  return {
    page,
    post: (text: Text) => page(text.title, article(text)),

    editor({ text = {}, address = site.address, extra = {}, notice = '', complaint = '' } = {}) {
      const second = site.secondAddress ? `<section>${editorForm(site.secondAddress, {})}</section>` : '';
      const step = !isForm(site) && site.step in asks ? stepForm(address, site.step, { step: 'done' }) : '';
      // Messages go under the form, so that a second click still finds the button.
      const main = `${editorForm(address, text, extra)}<p sim="complaint" class="${classOf('hint')}">${complaint}</p>`;
      return page('+', `${main}${second}<template>${step}</template>`, { notice });
    },

    /** Carries the text on in hidden fields. */
    step(text: Text) {
      const form = stepForm(site.address, site.step, {
        [titleField]: text.title,
        [bodyField]: text.body,
        step: 'done',
      });
      return site.step === 'checking page'
        ? page(text.title, `<p>${words.check}</p>${article(text)}${form}`)
        : page('…', form);
    },

    confirm: (id: string, text: Text) =>
      page(
        text.title,
        `<p>${words.check}</p>${article(text)}${stepForm(`/confirm/${id}`, 'checking page', { csrf: 'c1' })}`,
      ),

    signIn: () => page(words.signIn, stepForm('/login', 'sign-in', {})),

    list: (rows: (Text & { id: string })[]) =>
      page(
        'Commons',
        `<ul>${rows.map(({ id, title }) => `<li><a href="/p/${id}">${escapeHtml(title)}</a></li>`).join('')}</ul>`,
      ),
  };
}
