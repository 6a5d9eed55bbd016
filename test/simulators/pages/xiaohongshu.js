import { call, conclude, on, opened, part, toast, typed, wirePublish } from './editor.js';

const API_HOST = location.hostname === 'creator.rednote.com' ? 'webapi.rednote.com' : 'edith.xiaohongshu.com';
const NOTES = `https://${API_HOST}/web_api/sns`;
const SIGNED = { 'x-s': 'signature', 'x-t': '1' };
const onPublishButton = new WeakSet();
const note = ({ title, body }) => ({ common: { title, desc: body, note_id: opened().id } });

// The watch for robots: events that no person made, a touched decoy, and the guard's name in the DOM.
const suspicions = [];
globalThis.suspicions = suspicions;
for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'keydown', 'focusin']) {
  const check = ({ isTrusted, target }) => {
    if (!isTrusted) suspicions.push(`synthetic ${type}`);
    if (target.matches?.('[sim=decoy]')) suspicions.push(`${type} on a decoy`);
  };
  addEventListener(type, check, true);
}
new MutationObserver((records) => {
  if (records.some(({ target }) => target.matches?.('[sim=decoy]'))) suspicions.push('a decoy was changed');
  if (/publish.?once|-extension:/i.test(document.documentElement.outerHTML)) suspicions.push('the guard is named');
}).observe(document, { subtree: true, childList: true, attributes: true });

customElements.define(
  'xhs-publish-btn',
  class extends HTMLElement {
    static observedAttributes = ['submit-text'];
    #publish = document.createElement('button');

    constructor() {
      super();
      const save = Object.assign(document.createElement('button'), {
        textContent: '暂存离开',
        className: 'ce-btn white',
      });
      save.onclick = () => call('/_sim/unknown', note(typed()));
      for (const type of ['pointerdown', 'click'])
        this.#publish.addEventListener(type, (event) => onPublishButton.add(event));
      this.attachShadow({ mode: 'closed' }).append(save, this.#publish);
    }

    attributeChangedCallback(_name, _before, text) {
      this.#publish.textContent = text;
    }

    pressPublish(times) {
      for (let click = 0; click < times; click++) this.#publish.click();
    }
  },
);

/** An ASCII character counts a half. */
const titleLength = (title) => Math.ceil(title.length - title.replace(/\P{ASCII}/gu, '').length / 2);

function showForm() {
  part('upload').remove();
  part('form').replaceWith(document.importNode(part('form').content, true));
  wirePublish({
    missingTag: '图片上传中，请稍后',
    publishes: (event) => onPublishButton.has(event),
    read: () => (titleLength(typed().title) > 20 ? toast('标题不能超过20个字') : typed()),
    async send(content) {
      const { published } = opened();
      const reply = published
        ? await call(`${NOTES}/capa/postgw/note/update`, note(content), { method: 'PUT', headers: SIGNED })
        : await call(`${NOTES}/v2/note`, note(content), { headers: SIGNED });
      conclude(reply, reply?.msg, () =>
        location.assign(published ? '/publish/editSuccess' : '/publish/success?source=official'),
      );
    },
  });
}

on('click', 'upload', showForm);
if (opened().published) showForm();
