import type { JSX } from 'preact';
import { DangerButton } from '../../../components/dashboard/parts/fields';
import { Setting } from '../../../components/dashboard/parts/panels';
import { useTask } from '../../../components/dashboard/parts/task';
import { LEVELS } from '../../../core/alert';
import { needsHttps } from '../../../core/webhook-address';
import { keyFor, t } from '../../../locales/translate';
import { ask } from '../../../runtime/client';
import { removeChannel, setLevel } from '../background/channels';
import type { Channel } from '../model/model';
import { AllowButton } from './AllowButton';
import { HttpsButton } from './HttpsButton';
import { problemText } from './words';

async function test({ id }: Channel): Promise<string> {
  const result = await ask('test-channel', { id });
  if (result.problem) throw new Error(problemText(result));
  return t('alertsTestSent');
}

function hintFor({ kind, address, secret }: Channel): string {
  if (kind === 'browser') return t('alertsBrowserHint');
  if (!address) return t('alertsLacks_address');
  if (needsHttps(address)) return t('alertsLacks_https');
  return kind === 'json' ? t('alertsKind_json') : secret ? t('alertsSigned') : '';
}

export function ChannelSetting({ channel, name }: { channel: Channel; name: string }): JSX.Element {
  const task = useTask();
  const isBrowser = channel.kind === 'browser';
  return (
    <>
      <Setting heading={name} hint={hintFor(channel)}>
        <AllowButton address={channel.address} kind="alert" />
        <HttpsButton channel={channel} task={task} />
        {!isBrowser && (
          <DangerButton
            label={t('alertsRemove')}
            question={t('alertsRemoveQuestion')}
            confirm={t('alertsRemoveConfirm')}
            onConfirm={() => task.write(() => removeChannel(channel.id))}
          />
        )}
        <select
          aria-label={t('alertsLevelOf', name)}
          value={channel.level}
          onChange={({ currentTarget: { value } }) => task.set(() => setLevel(channel, value as Channel['level']))}
        >
          {[...LEVELS, 'off' as const].map((level) => (
            <option key={level} value={level}>
              {t(keyFor('alertsFilter', level))}
            </option>
          ))}
        </select>
        <button
          type="button"
          disabled={!isBrowser && !channel.address}
          aria-disabled={task.isBusy}
          onClick={() => task.run(() => test(channel))}
        >
          {t('alertsTest')}
        </button>
      </Setting>
      {task.status}
    </>
  );
}
