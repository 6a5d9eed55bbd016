// What every simulated editor shares: the faults between a press of the final control and the request.

export const part = (name) => document.querySelector(`[sim=${name}]`);
export const faults = () => JSON.parse(part('faults').content);

/** Delegated, so that it survives a replaced element. */
export function on(type, name, listener) {
  document.addEventListener(type, (event) => event.target.closest?.(`[sim=${name}]`) && listener(event));
}

function show(name) {
  return document.body.appendChild(part(`${name}-template`).content.firstElementChild.cloneNode(true));
}

export function toast(message) {
  const element = show('toast');
  element.textContent = message;
  setTimeout(() => element.remove(), 3000);
}

async function ask(kind) {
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
    for (const name of ['id', 'class']) button.removeAttribute(name);
    button.textContent = '好了';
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
 */
export function wirePublish({ read, send, missingTag, isNative = () => false }) {
  renderButton();

  async function press(event) {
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
