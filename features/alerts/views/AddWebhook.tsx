import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useTask } from '../../../components/dashboard/parts/task';
import { hostOf } from '../../../core/webhook-address';
import { patternOf } from '../../../history/data/access';
import { keyFor, t } from '../../../locales/translate';
import { requestServiceAccess } from '../../../runtime/service-hosts';
import { addChannel } from '../background/channels';
import { dataIn } from '../model/model';
import { SERVICES } from '../model/services';
import { readWebhook, serviceOfTyped } from '../model/typed-channel';

/** The browser must not remember it, nor send it to a spelling service. */
function SecretField(props: {
  label: string;
  value: string;
  required?: boolean;
  onChange(value: string): void;
}): JSX.Element {
  const { label, onChange, ...rest } = props;
  return (
    <label class="field">
      <span>{label}</span>
      <input
        {...rest}
        type="text"
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function AddWebhook(): JSX.Element {
  const [typed, setTyped] = useState('');
  const [extras, setExtras] = useState<{ secret?: string; chat?: string }>({});
  // What was said of the last address is not true of the next.
  const [submitted, setSubmitted] = useState('');
  const task = useTask();
  const kind = serviceOfTyped(typed);
  const { asks } = SERVICES[kind];
  const name = t(keyFor('alertsKind', kind));

  // Nothing is awaited before the request, which must come from the click itself.
  const add = async (): Promise<string> => {
    const read = readWebhook(typed, asks && extras[asks]);
    if ('fault' in read) throw new Error(t(keyFor('alertsAddress', read.fault), name));
    const isAllowed = await requestServiceAccess([patternOf(read.address)], dataIn('alert'));
    if (!isAllowed) throw new Error(t('alertsNotAllowed', hostOf(read.address)));
    const outcome = await addChannel(read);
    setTyped('');
    setExtras({});
    return t(keyFor('alertsAdding', outcome));
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    setSubmitted(typed);
    task.write(add);
  };

  return (
    <form class="add-webhook" onSubmit={submit}>
      <div>
        <h3>{t('alertsAdd')}</h3>
        <p class="muted">{t('alertsAddHint')}</p>
      </div>
      <div class="filters">
        <SecretField required label={t('alertsAddress')} value={typed} onChange={setTyped} />
        {asks && (
          <SecretField
            label={t(keyFor('alertsAsks', asks))}
            value={extras[asks] ?? ''}
            onChange={(value) => setExtras({ [asks]: value })}
          />
        )}
        <button type="submit" class="primary">
          {t('alertsAddButton')}
        </button>
      </div>
      {asks && <p class="muted small">{t(keyFor('alertsAsksHint', asks), name)}</p>}
      {(!typed || typed === submitted) && task.status}
    </form>
  );
}
