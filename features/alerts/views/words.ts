import { hostOf } from '../../../core/webhook-address';
import { keyFor, t } from '../../../locales/translate';
import type { Channel, Delivery } from '../model/model';
import type { SendResult } from '../model/retries';

/** Never more of the address than its host. Two webhooks on one host are told apart by a number. */
export function channelName(channel: Channel, channels: Channel[]): string {
  const name = (each: Channel): string =>
    each.kind === 'json' && each.address ? hostOf(each.address) : t(keyFor('alertsKind', each.kind));
  const alike = channels.filter((each) => name(each) === name(channel));
  return alike.length > 1 ? `${name(channel)} (${alike.indexOf(channel) + 1})` : name(channel);
}

export function receiverName({ receiver }: Delivery, channels: Channel[], isAlert: boolean): string {
  const channel = channels.find(({ id }) => id === receiver);
  if (channel) return channelName(channel, channels);
  return isAlert ? t('alertsRemoved') : receiver;
}

export function problemText({ problem, status = 0, said }: SendResult): string {
  return [problem && t(keyFor('alertsProblem', problem), status), said && t('alertsSaid', said)]
    .filter(Boolean)
    .join(' ');
}
