import { faults, on, part, toast, wirePublish } from './editor.js';

const MISSING_TAG = '至少添加一个标签';
let draftId = location.pathname.match(/\d+$/)?.[0];
let isUpdate = false;
let token = '';
let saves = Promise.resolve();

const request = (path, init) =>
  fetch(`https://api.juejin.cn${path}?aid=2608&uuid=7400000000000000001&spider=0`, { credentials: 'include', ...init });

async function post(path, body, headers) {
  const reply = await request(`/content_api/v1/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-secsdk-csrf-token': token, ...headers },
    body: JSON.stringify(body),
  });
  return reply.json();
}

const typed = () => ({ title: part('title').value, mark_content: part('body').textContent });

/** Saves run one after another, so that only the first creates the draft. */
function autosave() {
  const fields = { ...typed(), brief_content: part('summary').value, category_id: '0', tag_ids: [], edit_type: 10 };
  part('preview').textContent = `${fields.title}\n${fields.mark_content}`;
  part('status').toggleAttribute('saving', true);
  const save = saves
    .then(async () => {
      if (draftId) return post('article_draft/update', { ...fields, id: draftId });
      draftId = (await post('article_draft/create', fields)).data.id;
      history.replaceState(null, '', `/editor/drafts/${draftId}`);
    })
    .then(
      () => '保存成功',
      () => '保存失败',
    )
    .then((status) => {
      part('status').textContent = status;
      if (saves === save) part('status').toggleAttribute('saving', false);
    });
  saves = save;
}

/** Back from the success page shows the editor as it was left. */
function render() {
  const published = location.pathname === '/published';
  part('editor').hidden = published;
  part('published').hidden = !published;
  document.title = published ? '发布成功' : '写文章 - 掘金';
}

async function send({ title, mark_content }) {
  await saves;
  const counts = { encrypted_word_count: 1077885, origin_word_count: mark_content.length };
  const body = { draft_id: draftId, sync_to_org: false, column_ids: [], theme_ids: [], ...counts };
  const reply = await post('article/publish', body, isUpdate ? { 'x-sim-update': '1' } : {}).catch(() => undefined);
  if (faults().silent) return;
  if (!reply) return toast('网络异常，请稍后重试');
  if (reply.err_no === 403) return location.assign('/login');
  if (reply.err_no !== 0) return toast(reply.err_msg);
  Object.assign(part('link'), { href: `/spost/${reply.data.article_id}`, textContent: title });
  history.pushState(null, '', '/published');
  render();
}

async function loadDraft() {
  const draft = (await post('article_draft/detail', { draft_id: draftId })).data.article_draft;
  part('title').value = draft.title;
  part('body').textContent = draft.mark_content;
  isUpdate = draft.article_id !== '0';
  if (!isUpdate || faults().updateLooksLikePublish) return;
  part('opener').textContent = ' 更新 ';
  part('publish').textContent = ' 确定并更新 ';
}

token = (await request('/user_api/v1/sys/token')).headers.get('x-ware-csrf-token');
await request('/user_api/v1/user/get');
if (draftId) await loadDraft();

on('input', 'title', autosave);
on('input', 'body', autosave);
on('click', 'opener', () => {
  part('panel').hidden = false;
  part('summary').value ||= part('body').textContent.slice(0, 100);
});
on('click', 'close', () => part('panel').toggleAttribute('hidden', true));
on('click', 'category', () => part('category').classList.toggle('active', !faults().renameClasses));
on('click', 'tags', () => part('options').toggleAttribute('hidden', false));
on('click', 'tag', () => {
  part('options').hidden = true;
  part('tags').textContent = part('tag').textContent;
  part('tags').toggleAttribute('chosen', true);
});
addEventListener('popstate', render);

wirePublish({
  missingTag: MISSING_TAG,
  read() {
    if (!part('title').value.trim()) return toast('标题不能为空');
    return part('tags').hasAttribute('chosen') ? typed() : toast(MISSING_TAG);
  },
  send,
});
render();
