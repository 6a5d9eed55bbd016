import { db } from '../../../runtime/database';
import { BROWSER_CHANNEL, type Channel, type Delivery } from '../model/model';

/** The browser's notifications come first, and are on until the user changes that. */
export async function readChannels(): Promise<Channel[]> {
  const stored = await db.channels.toArray();
  const browser = stored.find(({ kind }) => kind === 'browser') ?? BROWSER_CHANNEL;
  return [browser, ...stored.filter((channel) => channel !== browser)];
}

/** What has failed at least once and has not got through since. */
export async function failingDeliveries(): Promise<Delivery[]> {
  const unsent = await db.deliveries.where('state').anyOf('waiting', 'sending', 'failed').toArray();
  // One pause that the receiver asked for is routine.
  return unsent.filter(({ problem, status, tries }) => problem && (status !== 429 || tries > 1));
}

function changeUnsent(receiver: string, changes: Partial<Delivery>): Promise<number> {
  return db.deliveries
    .where('state')
    .anyOf('waiting', 'failed')
    .and((delivery) => delivery.receiver === receiver)
    .modify(changes);
}

export const sendAgain = (receiver: string): Promise<number> =>
  changeUnsent(receiver, { state: 'waiting', dueAt: 0, tries: 0 });

export const giveUp = (receiver: string): Promise<number> => changeUnsent(receiver, { state: 'dropped' });

/** Resolves to false where the address is already there: it would get every alert twice. */
export function addChannel({ kind, address }: Pick<Channel, 'kind' | 'address'>): Promise<boolean> {
  return db.transaction('rw', db.channels, async () => {
    if ((await db.channels.toArray()).some((channel) => channel.address === address)) return false;
    // Ids sort in the order of adding.
    await db.channels.add({ id: `${Date.now()} ${crypto.randomUUID()}`, kind, address, level: 'ok' });
    return true;
  });
}

export async function setLevel(channel: Channel, level: Channel['level']): Promise<void> {
  await db.channels.put({ ...channel, level });
  if (level === 'off') await giveUp(channel.id);
}

export async function removeChannel(id: string): Promise<void> {
  await db.channels.delete(id);
  await giveUp(id);
}
