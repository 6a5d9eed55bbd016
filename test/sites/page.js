// The script of an ordinary site. Like most, it does nothing about a second press.
const site = JSON.parse(document.querySelector('meta[name=site]').content);
const part = (name, root = document) => root.querySelector(`[sim=${name}]`);
const element = (name, textContent) => Object.assign(document.createElement(name), { textContent });
const say = (name, text) => part(name).replaceChildren(text);

function byXhr(url, fields) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', url);
    request.withCredentials = true;
    request.responseType = 'json';
    request.onload = () => (request.status >= 500 ? reject() : resolve(request.response));
    request.onerror = reject;
    request.send(new URLSearchParams(fields));
  });
}

/** Resolves to the reply's JSON, or to null where it has none. */
async function write(operation, path, fields) {
  const isGraphql = site.transport === 'GraphQL';
  const url = site.api + (isGraphql ? site.address : path);
  if (site.transport === 'XHR') return byXhr(url, fields);
  const init = { method: 'POST', credentials: 'include' };
  if (site.transport === 'form data') {
    init.body = new FormData();
    for (const [name, value] of Object.entries(fields)) init.body.append(name, value);
  } else {
    const query = `mutation ${operation}($input: Input!) { ${operation}(input: $input) { id url } }`;
    init.headers = { 'content-type': 'application/json' };
    init.body = JSON.stringify(isGraphql ? { operationName: operation, query, variables: { input: fields } } : fields);
  }
  const reply = await (site.transport === 'Request object' ? fetch(new Request(url, init)) : fetch(url, init));
  if (reply.status >= 500) throw new Error(reply.statusText);
  const answer = reply.status === 204 ? null : await reply.json();
  return isGraphql ? answer?.data[operation] : answer;
}

let waiting = 0;

/** Says on the body that a press has yet to send its request, so that a test need not guess how long to wait. */
async function delay() {
  document.body.toggleAttribute('waiting', ++waiting > 0);
  if (site.delay === 'timer') await new Promise((resolve) => setTimeout(resolve, site.delayMs));
  else await fetch('/pictures', { method: 'POST', body: new Blob([new Uint8Array(20_000)], { type: 'image/png' }) });
  document.body.toggleAttribute('waiting', --waiting > 0);
}

function wire(form) {
  const address = form.getAttribute('action');
  const typed = () => ({ [site.fields[0]]: part('title', form).value, [site.fields[1]]: part('body', form).value });
  let draft = '';
  let saves = Promise.resolve();
  let timer;

  function save(fields) {
    saves = saves
      .catch(() => {})
      .then(async () => {
        draft = (await write('saveDraft', '/autosave', { ...fields, draft })).id;
      });
    return saves;
  }

  function ask(fields) {
    const step = part('step', document.querySelector('template').content).cloneNode(true);
    if (site.step === 'checking page') step.prepend(element('h1', part('title', form).value));
    form.hidden = site.step === 'checking page';
    part('step')?.remove();
    form.after(step);
    step.addEventListener('submit', (event) => {
      event.preventDefault();
      send({ ...fields, ...Object.fromEntries(new FormData(step)) });
    });
  }

  function show(post) {
    part('step')?.remove();
    form.hidden = false;
    if (site.reply === 'redirect') return location.assign(post.url);
    if (site.reply === 'post in place') {
      const article = document.createElement('article');
      article.append(element('h1', post.title), element('p', post.body));
      form.replaceWith(article);
      return history.pushState(null, '', post.url);
    }
    say('notice', site.words.notices[site.notice]);
    if (site.reply !== 'form resets') return;
    form.reset();
    draft = '';
  }

  async function send(fields) {
    try {
      const answer = await write('createPost', address, fields);
      say('complaint', answer?.message ?? '');
      if (answer?.next) location.assign(answer.next);
      else if (answer?.needs) ask(fields);
      else if (answer?.url) show(answer);
    } catch {
      say('notice', site.words.trouble);
    }
  }

  async function publish(event) {
    event.preventDefault();
    const fields = typed();
    if (site.delay !== 'none') await delay();
    if (site.isForm) return form.submit();
    if (site.transport !== 'save, then publish by id') return send(fields);
    await save(fields);
    return send({ draft });
  }

  if (!site.isForm || site.transport === 'form sent by script') form.addEventListener('submit', publish);
  if (site.autosave) {
    form.addEventListener('input', () => {
      clearTimeout(timer);
      timer = setTimeout(() => save(typed()), 100);
    });
  }
}

for (const form of document.querySelectorAll('[sim=editor]')) wire(form);
part('like')?.addEventListener('click', () => write('like', '/likes', { page: location.pathname }));

if (site.pressOnLoad && part('editor')) {
  for (const [name, value] of Object.entries(site.pressOnLoad)) {
    Object.assign(part(name), { value }).dispatchEvent(new Event('input', { bubbles: true }));
  }
  part('publish').click();
}

if (site.route === 'service worker' && !navigator.serviceWorker.controller) {
  const policy = globalThis.trustedTypes?.createPolicy('worker', { createScriptURL: (url) => url });
  navigator.serviceWorker.register(policy?.createScriptURL('/worker.js') ?? '/worker.js');
  // A tab that loads while another's worker is taking over may be left out.
  const reload = setTimeout(() => location.reload(), 3_000);
  await new Promise((resolve) => navigator.serviceWorker.addEventListener('controllerchange', resolve));
  clearTimeout(reload);
}
document.body.toggleAttribute('ready', true);
