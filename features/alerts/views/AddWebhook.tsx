import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useTask } from '../../../components/dashboard/parts/task';
import { hostOf, readAddress } from '../../../core/webhook-address';
import { patternOf } from '../../../history/data/access';
import { keyFor, t } from '../../../locales/translate';
import { requestServiceAccess } from '../../../runtime/service-hosts';
import { addChannel } from '../background/channels';

export function AddWebhook(): JSX.Element {
  const [typed, setTyped] = useState('');
  const task = useTask();

  // Nothing is awaited before the request, which must come from the click itself.
  const add = async (): Promise<string> => {
    const read = readAddress(typed);
    if ('fault' in read) throw new Error(t(keyFor('alertsAddress', read.fault)));
    const isAllowed = await requestServiceAccess([patternOf(read.address)]);
    if (!isAllowed) throw new Error(t('alertsNotAllowed', hostOf(read.address)));
    const isNew = await addChannel(read);
    setTyped('');
    return t(isNew ? 'alertsAdded' : 'alertsAlreadyAdded');
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    task.write(add);
  };

  return (
    <form class="add-webhook" onSubmit={submit}>
      <div>
        <h3>{t('alertsAdd')}</h3>
        <p class="muted">{t('alertsAddHint')}</p>
      </div>
      <div class="actions">
        <input
          type="text"
          inputMode="url"
          required
          autocomplete="off"
          spellcheck={false}
          placeholder="https://discord.com/api/webhooks/…"
          aria-label={t('alertsAddress')}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" class="primary">
          {t('alertsAddButton')}
        </button>
      </div>
      {task.status}
    </form>
  );
}
