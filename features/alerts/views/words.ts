import { hostOf } from '../../../core/webhook-address';
import { keyFor, t } from '../../../locales/translate';
import type { Channel, Delivery, DeliveryProblem } from '../model/model';

/** Never more of the address than its host. Two webhooks on one host are told apart by a number. */
export function channelName(channel: Channel, channels: Channel[]): string {
  const name = (each: Channel): string =>
    each.kind === 'json' ? hostOf(each.address) : t(keyFor('alertsKind', each.kind));
  const alike = channels.filter((each) => name(each) === name(channel));
  return alike.length > 1 ? `${name(channel)} (${alike.indexOf(channel) + 1})` : name(channel);
}

export function receiverName({ receiver }: Delivery, channels: Channel[], isAlert: boolean): string {
  const channel = channels.find(({ id }) => id === receiver);
  if (channel) return channelName(channel, channels);
  return isAlert ? t('alertsRemoved') : receiver;
}

export function problemText(problem: DeliveryProblem, status = 0): string {
  return t(keyFor('alertsProblem', problem), status);
}
