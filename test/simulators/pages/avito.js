import { call, conclude, on, opened, part, toast, typed, wirePublish } from './editor.js';

let { id, draftId, published } = opened();

function formOf({ title, body }) {
  const form = new FormData();
  const ids = published ? { itemId: id } : { draftId: draftId ?? '' };
  const fields = { title, description: body, address: part('address').value, skipConfirm: '1', ...ids };
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return form;
}

on('input', 'place', () => Object.assign(part('suggestion'), { textContent: part('place').value, hidden: false }));
on('click', 'suggestion', () => {
  part('address').value = part('suggestion').textContent;
  part('suggestion').hidden = true;
});
on('click', 'save', async () => {
  ({ draftId } = await call('/web/2/item/draft/save', formOf(typed())));
  history.replaceState(null, '', `/additem?draftId=${draftId}`);
});

wirePublish({
  missingTag: 'Укажите цену',
  publishes: () => !part('form').hidden,
  read: () => (typed().title.trim() ? typed() : toast('Укажите название')),
  async send(content) {
    const reply = await call(published ? '/item-edit/submit/v2' : '/item-add/submit/v2', formOf(content));
    const error = reply?.status !== 'ok' && 'Не удалось разместить объявление';
    conclude(reply, error, () => location.assign(`/performance/${reply.result.item.id}`), 'Ошибка сети');
  },
});

// The same button, at the first step.
on('click', 'publish', () => {
  part('category').hidden = true;
  part('form').hidden = false;
});
