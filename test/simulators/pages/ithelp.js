import { faults, on, part, toast, wirePublish } from './editor.js';

const form = part('editor');
const draftAction = form.action;

/** As with SimpleMDE, the textarea lags behind the editor until the form is sent. */
function fields() {
  form.elements.description.value = part('body').textContent;
  return new URLSearchParams(new FormData(form));
}

/** `submit()` fires no submit event, and ignores the button's own target. */
function submitByScript(values) {
  const { subject, description } = form.elements;
  const shown = subject.value;
  subject.value = values.get('subject');
  description.value = values.get('description');
  form.action = part('publish').getAttribute('formaction') ?? draftAction;
  form.submit();
  form.action = draftAction;
  subject.value = shown;
}

form.addEventListener('submit', fields);
on('click', 'opener', () => part('panel').toggleAttribute('hidden'));
on('click', 'save', async (event) => {
  event.preventDefault();
  if ((await fetch(draftAction, { method: 'POST', body: fields() })).ok) toast('儲存成功');
});

wirePublish({
  missingTag: '請至少選擇一個標籤',
  isNative: () => !faults().checkForbid,
  read: fields,
  async send(values) {
    if (faults().checkForbid) await fetch('/api/forbid', { method: 'POST', body: values });
    submitByScript(values);
  },
});
