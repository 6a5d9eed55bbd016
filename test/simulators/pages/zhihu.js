import { autosave, call, conclude, opened, toast, typed, wirePublish } from './editor.js';

// biome-ignore lint/suspicious/noDocumentCookie: the site's own script works this cookie out
document.cookie = '__zse_ck=fresh; Domain=zhihu.com; Path=/; Secure';

let { id, published: isPublished = false } = opened();

const saved = autosave(async () => {
  const draft = { title: typed().title, content: typed().body, delta_time: 1 };
  if (id) return call(`/api/articles/${id}/draft`, draft, { method: 'PATCH' });
  id = (await call('/api/articles/drafts', draft))?.id;
  if (id) history.replaceState(null, '', `/p/${id}/edit`);
});

wirePublish({
  missingTag: '请先添加话题',
  read: () => (typed().title.trim() ? typed() : toast('请输入标题')),
  async send() {
    await saved();
    // It carries no title: the server publishes the saved draft.
    const body = { action: 'article', data: { draft: { id, isPublished } } };
    const reply = await call('https://www.zhihu.com/api/v4/content/publish', body);
    conclude(reply, reply?.toast_message, () => location.assign(`/p/${id}?just_published=1`));
  },
});
