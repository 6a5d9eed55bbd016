import { ask, call, conclude, faults, on, opened, part, typed, wirePublish } from './editor.js';

function itemOf({ title, body }) {
  if (faults().kind !== 'image') return { item: { common: { item_title: title, text: body } } };
  const cut = title.slice(0, 20);
  const text_extra = JSON.stringify([{ type: 7, start: 0, end: cut.length }]);
  return { item: { common: { text: `${cut}。${body}`, text_extra } } };
}

const create = (body) => call(`/web/api/media/aweme/create_v2/?a_bogus=${Math.random()}`, body);

const showTitle = () => part('late-title').replaceWith(part('late-title').content);
if (faults().lateTitle) addEventListener('show-title', showTitle);
else showTitle();
on('click', 'save', () => call('/_sim/unknown', itemOf(typed())));

wirePublish({
  missingTag: '请设置封面后再发布',
  read: typed,
  async send(content) {
    const { id: mid } = opened();
    let reply = await (mid ? call('/_sim/unknown', { ...itemOf(content), mid }) : create(itemOf(content)));
    // Whether the real page asks before or after its request is unknown. After is the harder case.
    if (reply?.verify) {
      if (!(await ask('sms'))) return;
      reply = await create({ ...itemOf(content), verified: true });
    }
    conclude(reply, reply?.status_msg, () => location.assign('/creator-micro/content/manage?enter_from=publish'));
  },
});
