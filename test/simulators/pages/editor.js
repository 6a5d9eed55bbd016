// What every simulated editor shares: the faults between a press of the final control and the request.

const roots = () => [
  document,
  document.querySelector('[sim=host]')?.shadowRoot,
  document.querySelector('[sim=frame]')?.contentDocument,
  window.frameElement?.ownerDocument,
];

export const part = (name) =>
  roots()
    .map((root) => root?.querySelector(`[sim=${name}]`))
    .find(Boolean) ?? null;
export const faults = () => JSON.parse(part('faults').content);

const PUBLISH_PATH =
  /(?:publish|create\/opus|web\/add\/v3|item-add\/submit\/v2|saveArticle|create_v2\/|v2\/note|update\.json)$/;
const { fetch: plainFetch } = window;
if (faults().renameAddress) {
  window.fetch = (address, init) => {
    const url = new URL(address, location.href);
    const hex = [...url.pathname].map((each) => each.charCodeAt(0).toString(16)).join('');
    if (PUBLISH_PATH.test(url.pathname)) url.pathname = `/v9/${hex}`;
    return plainFetch(url, init);
  };
}

/** Delegated, so that it survives a replaced element. */
export function on(type, name, listener) {
  const isPart = (node) => node.matches?.(`[sim=${name}]`);
  document.addEventListener(type, (event) => event.composedPath().some(isPart) && listener(event));
}

export const typed = () => ({ title: part('title').value, body: part('body').textContent });

/** The draft or post that the server opened this editor on. */
export const opened = () => JSON.parse(part('opened').content);

/** Sends a form, or anything else as JSON. Resolves to the JSON reply, if one came. */
export function call(url, body, { method = 'POST', headers } = {}) {
  const isForm = body instanceof FormData || body instanceof URLSearchParams;
  const content = isForm
    ? { body, headers }
    : { body: JSON.stringify(body), headers: { 'content-type': 'application/json', ...headers } };
  return fetch(url, { method, credentials: 'include', ...content })
    .then((reply) => reply.json())
    .catch(() => undefined);
}

/** Shows what became of a publish. `error` is the platform's refusal, if it made one. */
export function conclude(reply, error, onSuccess, noReply = '网络异常，请稍后重试') {
  if (faults().silent) return;
  if (!reply) toast(noReply);
  else if (error) toast(error);
  else onSuccess();
}

/** Saves as the user types, one save after another. Gives a function that waits for the last. */
export function autosave(save) {
  let saves = Promise.resolve();
  const queue = () => {
    part('status').toggleAttribute('saving', true);
    const latest = saves.then(save).then(() => part('status').toggleAttribute('saving', saves !== latest));
    saves = latest;
  };
  on('input', 'title', queue);
  on('input', 'body', queue);
  return () => saves;
}

function show(name) {
  return document.body.appendChild(part(`${name}-template`).content.firstElementChild.cloneNode(true));
}

export function toast(message) {
  const element = show('toast');
  element.textContent = message;
  setTimeout(() => element.remove(), 3000);
}

export async function ask(kind) {
  const dialog = show(kind);
  const answered = new AbortController();
  const accepted = await new Promise((resolve) => {
    dialog.querySelector('[sim=accept]')?.addEventListener('click', () => resolve(true));
    dialog.querySelector('[sim=cancel]').addEventListener('click', () => resolve(false));
    addEventListener('message', ({ data }) => data === 'captcha-solved' && resolve(true), { signal: answered.signal });
  });
  answered.abort();
  dialog.remove();
  return accepted;
}

function renderButton() {
  const { disguiseButton, lateButtonMs } = faults();
  const button = part('publish');
  if (disguiseButton) {
    for (const name of ['id', 'class', 'data-marker']) button.removeAttribute(name);
    if (button.hasAttribute('submit-text')) button.setAttribute('submit-text', '好了');
    else button.textContent = '好了';
  }
  if (lateButtonMs) {
    const place = document.createComment('');
    button.replaceWith(place);
    setTimeout(() => place.replaceWith(button), lateButtonMs);
  }
  const replace = () => faults().replaceButton && part('publish')?.replaceWith(part('publish').cloneNode(true));
  on('input', 'title', replace);
  on('click', 'opener', replace);
}

/**
 * `read()` gives what to publish, or nothing if the page refuses; `send` publishes it.
 * `isNative()` says that the browser's own form submission does the work, unless a fault needs a script.
 * `publishes(event)` tells the final press from the control's other jobs.
 */
export function wirePublish({ read, send, missingTag, isNative = () => false, publishes = () => true }) {
  renderButton();

  async function press(event) {
    if (!publishes(event)) return;
    const { noRequest, dialog, lateRequestMs, emptyEditorOnPress, actOnPointerdown } = faults();
    const needsScript = noRequest || dialog || lateRequestMs || emptyEditorOnPress || actOnPointerdown;
    if (isNative() && !needsScript) return;
    if (event.type === 'click') event.preventDefault();
    if (event.type !== (actOnPointerdown ? 'pointerdown' : 'click') || noRequest === 'dead-button') return;
    if (noRequest === 'missing-tag') return toast(missingTag);

    const content = read();
    if (!content) return;
    if (emptyEditorOnPress) {
      part('title').value = '';
      part('body').textContent = '';
    }
    if (dialog && !(await ask(dialog))) return;
    if (lateRequestMs) await new Promise((resolve) => setTimeout(resolve, lateRequestMs));
    await send(content);
  }

  on('pointerdown', 'publish', press);
  on('click', 'publish', press);
}
