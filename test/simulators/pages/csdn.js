import { call, conclude, on, opened, part, toast, typed, wirePublish } from './editor.js';

const isMarkdown = location.hostname === 'editor.csdn.net';
let { id, published } = opened();

function saveArticle({ title, body }, status) {
  const [path, own] = isMarkdown
    ? ['v3/mdeditor', { id, pubStatus: status ? 'draft' : 'publish' }]
    : ['v1/postedit', { article_id: id ?? '' }];
  const headers = { 'x-ca-signature': 'signature', ...(published && { 'x-sim-update': '1' }) };
  const url = `https://bizapi.csdn.net/blog-console-api/${path}/saveArticle`;
  return call(url, { title, content: body, status, is_new: 1, ...own }, { headers });
}

on('click', 'shown-title', () => {
  part('shown-title').hidden = true;
  part('title').hidden = false;
});
on('click', 'opener', () => part('panel').toggleAttribute('hidden', false));
on('click', 'close', () => part('panel').toggleAttribute('hidden', true));
on('click', 'save', async () => {
  ({ id } = (await saveArticle(typed(), 2)).data);
  // The rich editor's save can leave the address without the id.
  if (isMarkdown) history.replaceState(null, '', `?articleId=${id}`);
});

wirePublish({
  missingTag: '请设置文章标签',
  read: () => (typed().title.trim() ? typed() : toast('请输入文章标题')),
  async send(content) {
    const reply = await saveArticle(content, 0);
    conclude(reply, reply?.msg, () => location.assign(`https://mp.csdn.net/mp_blog/creation/success/${reply.data.id}`));
  },
});
