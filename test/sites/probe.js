// Uses fetch, XHR and forms in the ways that a wrapper tends to break, and notes all that a page could observe.
const violations = [];
addEventListener('securitypolicyviolation', ({ violatedDirective }) => violations.push(violatedDirective));
addEventListener('error', ({ message }) => violations.push(message));
addEventListener('unhandledrejection', ({ reason }) => violations.push(String(reason)));

const events = [];
for (const type of ['pointerdown', 'mousedown', 'mouseup', 'click', 'submit', 'formdata', 'invalid', 'reset']) {
  const note = (phase) => (event) =>
    events.push(
      [phase, type, event.target.localName, event.isTrusted, event.defaultPrevented, event.submitter?.localName].join(),
    );
  document.addEventListener(type, note('capture'), true);
  addEventListener(type, note('bubble'));
}

const post = (body, more) => ({ method: 'POST', body, ...more });
const echo = async (...args) => (await fetch(...args)).json();
const failureOf = (error) => `${error.name}: ${error.message}`;

function xhr(path, body, { prepare, after, isAsync = true } = {}) {
  const request = new XMLHttpRequest();
  const seen = [];
  for (const type of ['readystatechange', 'loadstart', 'load', 'error', 'abort', 'timeout', 'loadend']) {
    request.addEventListener(type, ({ isTrusted }) =>
      seen.push(`${type} ${request.readyState} ${request.status} ${isTrusted}`),
    );
    if (isAsync) request.upload.addEventListener(type, () => seen.push(`upload ${type}`));
  }
  return new Promise((resolve) => {
    request.addEventListener('loadend', () => resolve([seen, request.response, Object.keys(request)]));
    request.open('POST', path, isAsync);
    prepare?.(request);
    seen.push(`send gave ${request.send(body)}`);
    after?.(request);
  });
}

/** Each takes a text of its own to send. */
const USES = {
  shapes() {
    const owners = [
      [window, ['fetch', 'Request', 'Response', 'XMLHttpRequest', 'FormData']],
      [XMLHttpRequest.prototype, ['open', 'send', 'abort', 'setRequestHeader']],
      [HTMLFormElement.prototype, ['submit', 'requestSubmit']],
      [Navigator.prototype, ['sendBeacon']],
    ];
    return owners.flatMap(([owner, names]) =>
      names.map((key) => {
        const { value, ...flags } = Object.getOwnPropertyDescriptor(owner, key);
        return [value.name, value.length, 'prototype' in value, flags];
      }),
    );
  },
  async reply(text) {
    const reply = await fetch('/moved', post(text, { headers: { 'x-own': '1' } }));
    const { status, ok, redirected, type, bodyUsed, url } = reply;
    const copy = await reply.clone().json();
    return [status, ok, redirected, type, bodyUsed, new URL(url).pathname, reply.headers.get('content-type'), copy];
  },
  'headers of a reply stay fixed': async (text) => (await fetch('/echo', post(text))).headers.set('a', 'b'),
  'a URL object and a Blob': (text) => echo(new URL('/echo', location.href), post(new Blob([text], { type: 'a/b' }))),
  'bytes changed after the call'(text) {
    const bytes = new TextEncoder().encode(text);
    const reply = echo('/echo', post(bytes));
    bytes.fill(0);
    return reply;
  },
  'fields changed after the call'(text) {
    const init = post(new URLSearchParams({ text }));
    const reply = echo('/echo', init);
    init.body.set('text', 'late');
    init.method = 'PUT';
    return reply;
  },
  async 'a Request is used up at once'(text) {
    const request = new Request('/echo', post(text));
    const reply = echo(request);
    return [request.bodyUsed, await reply, await fetch(request).catch(failureOf)];
  },
  async 'a Request whose body is replaced'(text) {
    const request = new Request('/echo', post('kept'));
    return [await echo(request, { body: text }), await request.text().catch(failureOf)];
  },
  'a stream as the body': (text) => echo('/echo', post(new Blob([text]).stream(), { duplex: 'half' })),
  async 'a reply as a stream'(text) {
    const { body } = await fetch('/echo', post(text));
    return [body.locked, await new Response(body).json()];
  },
  'a reply with no body': async (text) => (await fetch('/empty', post(text))).body === null,
  'an error status': async (text) => (await fetch('/broken', post(text))).status,
  'a lost connection': (text) => fetch('/lost', post(text)),
  'aborted before': (text) =>
    fetch('/echo', post(text, { signal: AbortSignal.abort('own reason') })).catch((reason) => reason),
  'aborted after'(text) {
    const controller = new AbortController();
    const reply = fetch('/never', post(text, { signal: controller.signal }));
    controller.abort();
    return reply;
  },
  'bad arguments reject, and do not throw': (text) =>
    Promise.all([fetch(), fetch('https://'), fetch('/echo', { body: text })].map((reply) => reply.catch(failureOf))),
  'a wrong receiver': (text) => fetch.call({}, '/echo', post(text)),
  XHR: (text) => xhr('/echo', text, { prepare: (request) => request.setRequestHeader('x-own', '1') }),
  'XHR for JSON': (text) =>
    xhr('/echo', text, { prepare: (request) => Object.assign(request, { responseType: 'json' }) }),
  'XHR, synchronous': (text) => xhr('/echo', text, { isAsync: false }),
  'XHR, aborted': (text) => xhr('/never', text, { after: (request) => request.abort() }),
  'XHR, error status': (text) => xhr('/broken', text),
  'XHR, not opened': (text) => new XMLHttpRequest().send(text),
  'XHR, used again'(text) {
    const request = new XMLHttpRequest();
    return ['a', 'b'].map((suffix) => {
      request.open('POST', '/echo', false);
      request.send(text + suffix);
      return request.responseText;
    });
  },
  'XHR, sent twice'(text) {
    const request = new XMLHttpRequest();
    request.open('POST', '/echo');
    request.send(text);
    request.send(text);
  },
  'submit on something else': () => HTMLFormElement.prototype.submit.call(document.body),
  'requestSubmit with a stranger': () => document.querySelector('form').requestSubmit(document.body),
};

globalThis.probe = {
  violations,
  events,
  async run(text) {
    const results = {};
    for (const [name, use] of Object.entries(USES)) {
      try {
        results[name] = await use(`${name}: ${text}`);
      } catch (error) {
        results[name] = failureOf(error);
      }
    }
    return JSON.stringify(results);
  },
};
