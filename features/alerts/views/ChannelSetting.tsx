import type { JSX } from 'preact';
import { DangerButton } from '../../../components/dashboard/parts/fields';
import { Setting } from '../../../components/dashboard/parts/panels';
import { useTask } from '../../../components/dashboard/parts/task';
import { LEVELS } from '../../../core/alert';
import { keyFor, t } from '../../../locales/translate';
import { ask } from '../../../runtime/client';
import { removeChannel, setLevel } from '../background/channels';
import type { Channel } from '../model/model';
import { AllowButton } from './AllowButton';
import { problemText } from './words';

async function test({ id }: Channel): Promise<string> {
  const { problem, status } = await ask('test-channel', { id });
  if (problem) throw new Error(problemText(problem, status));
  return t('alertsTestSent');
}

export function ChannelSetting({ channel, name }: { channel: Channel; name: string }): JSX.Element {
  const task = useTask();
  const isBrowser = channel.kind === 'browser';
  const hint = { browser: t('alertsBrowserHint'), discord: '', json: t('alertsKind_json') }[channel.kind];
  return (
    <>
      <Setting heading={name} hint={hint}>
        {!isBrowser && <AllowButton address={channel.address} />}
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
        <button type="button" aria-disabled={task.isBusy} onClick={() => task.run(() => test(channel))}>
          {t('alertsTest')}
        </button>
      </Setting>
      {task.status}
    </>
  );
}
