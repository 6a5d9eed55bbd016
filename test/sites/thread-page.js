// The script of a thread with a box for replies. It does nothing about a second press.
const settings = JSON.parse(document.querySelector('meta[name=thread]').content);
const socket = settings.sends === 'WebSocket' && new WebSocket(`wss://${location.host}/socket`);

function request(operation, text, parent) {
  if (settings.sends === 'GraphQL') {
    const query = `mutation Do($text: String) { ${operation}(text: $text) { id } }`;
    return ['/graphql', JSON.stringify({ query, variables: { text, parent, clientId: crypto.randomUUID() } })];
  }
  if (settings.sends !== 'multipart')
    return [`/api/${operation}`, JSON.stringify({ text, parent, sentAt: Date.now() })];
  const body = new FormData();
  for (const [name, value] of Object.entries({ text, parent })) body.append(name, value);
  return [`/api/${operation}`, body];
}

async function write(operation, text, parent = '1') {
  const [url, body] = request(operation, text, parent);
  return (await fetch(url, { method: 'POST', body }).catch(() => undefined))?.ok;
}

function wire(composer, parent) {
  let root = composer;
  if (settings.box === 'shadow') {
    const host = composer.appendChild(document.createElement('div'));
    root = host.attachShadow({ mode: 'closed' });
    root.append(composer.firstElementChild);
  }
  const part = (name) => root.querySelector(`[sim=${name}]`);
  const frameBody = settings.box === 'frame' && part('box').contentDocument.body;
  if (frameBody) frameBody.contentEditable = 'true';
  const box = frameBody || part('box');
  const property = 'value' in box ? 'value' : 'innerHTML';
  const clear = (when) => settings.clears === when && Object.assign(box, { [property]: '' });
  window.places[parent] = (name) => part(name).getBoundingClientRect().toJSON();
  window.texts[parent] = () => box[property];

  async function send() {
    const text = box[property];
    if (!text.trim()) return;
    clear('at once');
    if (socket) return socket.send(`42${JSON.stringify(['reply', { text }])}`);
    if (!(await write('reply', text, parent)) && !(settings.retries && (await write('reply', text, parent)))) return;
    clear('after the reply');
    document.querySelector('ol').appendChild(document.createElement('li')).textContent = text.replace(/<[^>]*>/g, '');
  }

  part('send').addEventListener('click', send);
  part('preview').addEventListener('click', () => write('look', box[property], parent));
  box.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.isComposing || event.ctrlKey !== (settings.key === 'Ctrl+Enter')) return;
    event.preventDefault();
    send();
  });
  if (settings.autosaves) setInterval(() => box[property] && write('keep', box[property], parent), 150);
}

Object.assign(window, { places: {}, texts: {} });
for (const [at, composer] of document.querySelectorAll('[sim=composer]').entries()) {
  window.places[at + 1] = (name) => composer.querySelector(`[sim=${name}]`).getBoundingClientRect().toJSON();
  window.texts[at + 1] = () => composer.querySelector('[sim=box]').value;
  if (settings.sends !== 'form') wire(composer, String(at + 1));
}
if (socket) await new Promise((resolve) => socket.addEventListener('open', resolve));
document.body.toggleAttribute('ready', true);
