import { ask, call, conclude, on, opened, part, toast, typed, wirePublish } from './editor.js';

const FEED = 'https://api.bilibili.com/x/dynamic/feed';
let { id, draftId, published } = opened();

on('click', 'save', async () => {
  const { title, body } = typed();
  const reply = await call(`${FEED}/article/draft/add`, { arg: { title, content: body, article_id: draftId } });
  draftId = String(reply.data.article_id);
});

function showSuccess() {
  const dialog = document.body.appendChild(part('success-template').content.firstElementChild.cloneNode(true));
  dialog.querySelector('button').onclick = () => top.location.assign('/platform/upload-manager/opus');
}

wirePublish({
  missingTag: '请选择分区',
  read: () => (typed().title.trim() ? typed() : toast('请输入标题')),
  async send({ title, body }) {
    const post = { opus_req: { opus: { title, content: body } } };
    // It carries the title, and publishes nothing.
    await call(`${FEED}/create/opus_init_check`, post);
    const reply = published
      ? await call(`${FEED}/edit/opus`, { ...post, dyn_id_str: id })
      : await call(`${FEED}/create/opus?w_rid=${Math.random()}`, { ...post, draft_id_str: draftId });
    // Solving it sends nothing.
    if (reply?.code === -352) return ask('verify');
    conclude(reply, reply?.code && reply.message, showSuccess);
  },
});
