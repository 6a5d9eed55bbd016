import type { JSX } from 'preact';
import { AttentionItem } from '../../../components/dashboard/attention/platform-faults';
import { useTask } from '../../../components/dashboard/parts/task';
import { useAccess } from '../../../components/dashboard/use-access';
import { useLive } from '../../../components/use-live';
import { needsHttps } from '../../../core/webhook-address';
import { patternOf } from '../../../history/data/access';
import { keyFor, t } from '../../../locales/translate';
import { hasServiceAccess } from '../../../runtime/service-hosts';
import { readChannels, removeChannel } from '../background/channels';
import { type Channel, dataIn } from '../model/model';
import { AllowButton } from './AllowButton';
import { HttpsButton } from './HttpsButton';
import { channelName } from './words';

type Lack = 'address' | 'https' | 'access';

async function lackOf({ kind, level, address }: Channel): Promise<Lack | undefined> {
  if (kind === 'browser' || level === 'off') return undefined;
  if (!address) return 'address';
  if (needsHttps(address)) return 'https';
  return (await hasServiceAccess([patternOf(address)], dataIn('alert'))) ? undefined : 'access';
}

function Unusable({ channel, name, lack }: { channel: Channel; name: string; lack: Lack }): JSX.Element {
  const task = useTask();
  return (
    <AttentionItem heading={t('alertsUnusable', name)} detail={<p>{t(keyFor('alertsLacks', lack))}</p>}>
      {lack === 'access' && <AllowButton address={channel.address} kind="alert" />}
      <HttpsButton channel={channel} task={task} />
      {lack === 'address' && (
        <>
          <a class="button" href="#alerts">
            {t('alertsOpen')}
          </a>
          <button type="button" class="quiet" onClick={() => task.write(() => removeChannel(channel.id))}>
            {t('alertsRemoveConfirm')}
          </button>
        </>
      )}
      {task.status}
    </AttentionItem>
  );
}

/** Channels that no alert can reach. The user hears of it now, and not when an alert has been missed. */
export function useUnusableChannels(): JSX.Element[] | undefined {
  const channels = useLive(readChannels);
  return useAccess(async () => {
    if (!channels) return undefined;
    const lacks = await Promise.all(channels.map(lackOf));
    return channels.flatMap((channel, index) => {
      const lack = lacks[index];
      const name = channelName(channel, channels);
      return lack ? <Unusable key={`channel ${channel.id}`} channel={channel} name={name} lack={lack} /> : [];
    });
  }, [channels]);
}
