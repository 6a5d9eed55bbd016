import { db } from '../../../runtime/database';
import { BROWSER_CHANNEL, type Channel, type Delivery } from '../model/model';
import { serviceAt } from '../model/services';
import type { Webhook } from '../model/typed-channel';

/** The browser's notifications come first, and are on until the user changes that. */
export async function readChannels(): Promise<Channel[]> {
  const stored = await db.channels.toArray();
  const browser = stored.find(({ kind }) => kind === 'browser') ?? BROWSER_CHANNEL;
  const webhooks = stored.filter((channel) => channel !== browser);
  // An earlier release stored a service that it did not know as a JSON webhook.
  return [browser, ...webhooks.map((each) => (each.address ? { ...each, kind: serviceAt(each.address) } : each))];
}

/** What has failed at least once and has not got through since. */
export async function failingDeliveries(): Promise<Delivery[]> {
  const unsent = await db.deliveries.where('state').anyOf('waiting', 'sending', 'failed').toArray();
  // One pause that the receiver asked for is routine.
  return unsent.filter(
    ({ problem, status, tries }) => problem && ((status !== 429 && problem !== 'busy') || tries > 1),
  );
}

function changeIn(states: Delivery['state'][], receiver: string, changes: Partial<Delivery>): Promise<number> {
  return db.deliveries
    .where('state')
    .anyOf(states)
    .and((delivery) => delivery.receiver === receiver)
    .modify(changes);
}

export const sendAgain = (receiver: string): Promise<number> =>
  changeIn(['waiting', 'failed'], receiver, { state: 'waiting', dueAt: 0, tries: 0 });

/** Also what is on its way now, so that it is not tried again if it fails. */
export const giveUp = (receiver: string): Promise<number> =>
  changeIn(['waiting', 'sending', 'failed'], receiver, { state: 'dropped' });

/** An address that is already there would get every alert twice, so only its secret is taken. */
export function addChannel(webhook: Webhook): Promise<'added' | 'known' | 'new-secret'> {
  return db.transaction('rw', db.channels, async () => {
    const channels = await db.channels.toArray();
    const known = channels.find(({ address }) => address === webhook.address);
    if (known && (!webhook.secret || webhook.secret === known.secret)) return 'known';
    const restored = channels.find(({ kind, address }) => kind === webhook.kind && !address);
    // Ids sort in the order of adding.
    await db.channels.put({
      id: `${Date.now()} ${crypto.randomUUID()}`,
      level: 'ok',
      ...(known ?? restored),
      ...webhook,
    });
    return known ? 'new-secret' : 'added';
  });
}

/** What could not go to the old address goes to the new one. */
export async function changeAddress(id: string, address: string): Promise<void> {
  await db.channels.update(id, { address });
  await sendAgain(id);
}

export async function setLevel({ id }: Channel, level: Channel['level']): Promise<void> {
  await (id === BROWSER_CHANNEL.id
    ? db.channels.put({ ...BROWSER_CHANNEL, level })
    : db.channels.update(id, { level }));
  if (level === 'off') await giveUp(id);
}

export async function removeChannel(id: string): Promise<void> {
  await db.channels.delete(id);
  await giveUp(id);
}
