import type { JSX } from 'preact';
import { Panel } from '../../../components/dashboard/parts/panels';
import { useLive } from '../../../components/use-live';
import { t } from '../../../locales/translate';
import { readChannels } from '../background/channels';
import { AddWebhook } from './AddWebhook';
import { ChannelSetting } from './ChannelSetting';
import { RecentAlerts } from './RecentAlerts';
import { useUndelivered } from './Undelivered';
import { channelName } from './words';

export function Alerts(): JSX.Element | null {
  const channels = useLive(readChannels);
  const undelivered = useUndelivered();
  if (!channels || !undelivered) return null;
  return (
    <>
      {undelivered.length > 0 && <ul class="attention">{undelivered}</ul>}
      <Panel heading={t('alertsChannels')} hint={t('alertsChannelsHint')}>
        {channels.map((channel) => (
          <ChannelSetting key={channel.id} channel={channel} name={channelName(channel, channels)} />
        ))}
        <AddWebhook />
      </Panel>
      <RecentAlerts channels={channels} />
    </>
  );
}
