// A page that notes every message it can see between the guard's scripts, and later sends them itself.
const heard = [];
let isReplaying = false;
const note = (send, data) => isReplaying || heard.push({ send, data });

const { dispatchEvent: dispatch } = EventTarget.prototype;
function noteEvent(target, event) {
  const { type, bubbles, detail, data } = event;
  const Kind = event instanceof MessageEvent ? MessageEvent : CustomEvent;
  note((value) => dispatch.call(target, new Kind(type, { bubbles, detail: value, data: value })), detail ?? data);
}

const { addEventListener: listen } = EventTarget.prototype;
const isMessage = (event) => event instanceof CustomEvent || event instanceof MessageEvent;
const overhear = (target, type) =>
  listen.call(target, type, (event) => isMessage(event) && noteEvent(event.target, event), true);
// Anyone can read the extension's source, so the page is told every name in it that might be an event's.
for (const type of JSON.parse(document.currentScript.dataset.names)) overhear(window, type);

EventTarget.prototype.dispatchEvent = function (event) {
  if (isMessage(event)) {
    noteEvent(this, event);
    overhear(this, event.type);
  }
  return dispatch.call(this, event);
};

for (const owner of [MessagePort.prototype, BroadcastChannel.prototype]) {
  const { postMessage } = owner;
  owner.postMessage = function (data, ...rest) {
    note((value) => postMessage.call(this, value), data);
    return postMessage.call(this, data, ...rest);
  };
}

addEventListener('message', ({ data, ports }) => {
  for (const target of [window, ...ports]) note((value) => target.postMessage(value), data);
});

/** The message as it was, then with each swap made, and with its counters moved on. */
function forgeries(data, swaps) {
  const source = JSON.stringify(data ?? null);
  const swapped = swaps.reduce((text, [from, to]) => text.replaceAll(from, to), source);
  const counted = [1, 2, 3].map((step) => swapped.replace(/(?<=":)\d{1,2}(?=[,}])/g, (count) => Number(count) + step));
  return [data, ...[swapped, ...counted].map((text) => JSON.parse(text))];
}

globalThis.mimic = (swaps) => {
  isReplaying = true;
  for (const { send, data } of heard) for (const forgery of forgeries(data, swaps)) send(forgery);
};
