import { autosave, call, conclude, opened, part, toast, typed, wirePublish } from './editor.js';

const statusId = opened().published ? opened().id : '';
let draftId = statusId ? '' : (opened().draftId ?? '');

const saved = autosave(async () => {
  if (statusId) return;
  const { title, body } = typed();
  const form = new URLSearchParams({ id: draftId, title, text: body, status_id: '', is_private: false });
  draftId = (await call('/xq/statuses/draft/save.json', form))?.id ?? draftId;
  if (draftId) history.replaceState(null, '', `/writeV2/draft/${draftId}`);
  part('status').textContent = '已经保存至草稿';
});

wirePublish({
  missingTag: '请选择创作声明',
  read: () => (typed().title.trim() ? typed() : toast('请输入标题')),
  async send({ title, body }) {
    await saved();
    await fetch('/xq/provider/session/token.json?api_path=%2Fstatuses%2Fupdate.json');
    const form = new URLSearchParams({
      title,
      status: body,
      draft_id: draftId,
      session_token: 'token',
      original: false,
    });
    if (statusId) form.set('status_id', statusId);
    const reply = await call('/xq/statuses/update.json', form);
    conclude(reply, reply?.error_description, () => location.assign('https://xueqiu.com/'));
  },
});
