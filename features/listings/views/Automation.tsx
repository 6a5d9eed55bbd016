import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Input, Switch } from '../../../components/dashboard/parts/fields';
import { Panel, Setting } from '../../../components/dashboard/parts/panels';
import { useTask } from '../../../components/dashboard/parts/task';
import { t } from '../../../locales/translate';
import { canRunUnattended, type Setup } from '../background/setup';
import { amend } from '../background/store';
import { requireAccess, webAddress } from './actions';
import { Form } from './SourceForm';

export function Automation({ setup }: { setup: Setup }): JSX.Element {
  const [typed, setTyped] = useState('');
  const task = useTask();
  const change = (changes: Setup): void => task.write(() => amend('setup', changes));
  const saveWebhook = (): void =>
    task.write(async () => {
      const webhook = webAddress(typed);
      await requireAccess([webhook]);
      await amend('setup', { webhook });
      setTyped('');
    });
  return (
    <Panel heading={t('listingsAutomation')}>
      <Setting
        heading={t('listingsWeekly')}
        hint={t(canRunUnattended(setup) ? 'listingsWeeklyHint' : 'listingsWeeklyNeeds')}
      >
        <Switch label={t('listingsWeekly')} value={!setup.weeklyOff} onChange={(on) => change({ weeklyOff: !on })} />
      </Setting>
      <Setting heading={t('listingsUnasked')} hint={t('listingsUnaskedHint')}>
        <Switch
          label={t('listingsUnasked')}
          value={setup.uploadsUnasked}
          onChange={(on) => change({ uploadsUnasked: on })}
        />
      </Setting>
      <Setting
        heading={t('listingsWebhook')}
        hint={setup.webhook ? t('listingsWebhookSet', new URL(setup.webhook).host) : t('listingsWebhookHint')}
      >
        {setup.webhook ? (
          <button type="button" onClick={() => change({ webhook: undefined })}>
            {t('listingsRemoveWebhook')}
          </button>
        ) : (
          <Form action={t('listingsSaveWebhook')} onSubmit={saveWebhook}>
            <Input type="url" required label={t('listingsWebhookUrl')} value={typed} onChange={setTyped} />
          </Form>
        )}
      </Setting>
      {task.status}
    </Panel>
  );
}
