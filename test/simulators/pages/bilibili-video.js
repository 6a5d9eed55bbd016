import { call, conclude, on, opened, part, toast, typed, wirePublish } from './editor.js';

function show(step) {
  for (const name of ['upload', 'form', 'published']) part(name).hidden = name !== step;
}

function start() {
  const { published, draftId } = opened();
  on('click', 'upload', () => {
    // The title starts as the file's name.
    part('title').value = 'VID_0001';
    part('body').textContent = '';
    show('form');
  });
  on('click', 'another', () => show('upload'));
  on('click', 'save', () => call('/_sim/unknown', { title: typed().title, desc: typed().body }));
  wirePublish({
    missingTag: '请选择创作声明',
    read: () => (typed().title.trim() ? typed() : toast('请填写标题')),
    async send({ title, body }) {
      const path = published ? 'edit' : 'add/v3';
      const reply = await call(`/x/vu/web/${path}?csrf=token&t=${Date.now()}`, { title, desc: body, aid: draftId });
      conclude(reply, reply?.code && reply.message, () => show('published'));
    },
  });
  part('upload').toggleAttribute('ready');
  if (published) show('form');
}

on('click', 'enter', (event) => {
  event.preventDefault();
  history.pushState(null, '', part('enter').href);
  part('enter').replaceWith(part('app').content);
  start();
});
if (!part('enter')) start();
