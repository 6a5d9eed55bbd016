/*
 * raised ─sort out→ waiting → sending → sent
 *                      ↑─────────┤
 *                                └→ failed ─the user→ waiting | dropped
 *
 * `sending` is stored before the request leaves. A worker that finds it after a restart cannot know whether the
 * message arrived, so it asks the user rather than repeat it.
 */

import type { Message, Outgoing } from '../../../core/alert';
import { hostOf } from '../../../core/webhook-address';
import { maskText } from '../../../publish/background/hooks';
import { db } from '../../../runtime/database';
import type { Job } from '../../../runtime/jobs';
import { type Channel, type Delivery, takes } from '../model/model';
import { afterTry, nextTryAt, quietUntil, readyAt } from '../model/retries';
import { readChannels } from './channels';

async function masked(message: Message): Promise<Message> {
  if (message.kind !== 'alert') return message;
  const [heading, text, url] = await Promise.all([
    maskText(message.heading),
    maskText(message.text),
    maskText(message.url ?? ''),
  ]);
  return { ...message, heading, text, url: url === message.url ? url : undefined };
}

async function receiversOf(message: Message): Promise<string[]> {
  if (message.kind !== 'alert') return [hostOf(message.address)];
  return (await readChannels()).filter((channel) => takes(channel, message.level)).map(({ id }) => id);
}

async function sortOut(): Promise<void> {
  for (const { key, raisedAt, message: raw } of await db.alerts.where('isNew').equals(1).toArray()) {
    const message = await masked(raw);
    await db.transaction('rw', db.alerts, db.channels, db.deliveries, async () => {
      const outgoing = await db.alerts.get(key);
      // It was deleted or revised meanwhile.
      if (!outgoing || JSON.stringify(outgoing.message) !== JSON.stringify(raw)) return;
      await db.alerts.put({ ...outgoing, message, isNew: undefined });
      if (outgoing.isCancelled) {
        await db.deliveries
          .where({ key })
          .and(({ state }) => state !== 'sent')
          .modify({ state: 'dropped' });
        return;
      }
      // A first try is due in the order of raising, and whatever the clock has done since.
      const dueAt = Math.min(raisedAt, Date.now());
      for (const receiver of await receiversOf(message)) {
        await db.deliveries.put({ key, receiver, state: 'waiting', tries: 0, dueAt });
      }
    });
  }
}

/** An address can be a secret, and the row outlives the setting that it came from. */
function forgetAddress({ message }: Outgoing): void {
  if (message.kind !== 'alert') message.address = new URL(message.address).origin;
}

async function deliver(id: [key: string, receiver: string]): Promise<void> {
  const { send } = await import('./send');
  const claimed = await db.transaction('rw', db.alerts, db.channels, db.deliveries, async () => {
    const [delivery, outgoing] = await Promise.all([db.deliveries.get(id), db.alerts.get(id[0])]);
    if (delivery?.state !== 'waiting' && delivery?.state !== 'sending') return undefined;
    const channel = (await readChannels()).find((each) => each.id === delivery.receiver);
    // The job was worked out before the receiver's last answer was stored.
    if (nextTryAt(delivery, channel, Date.now()) > Date.now()) return undefined;
    // A notification replaces the one with its id, and a second heartbeat tells nobody twice.
    const isRepeatable = channel?.kind === 'browser' || outgoing?.message.kind === 'ping';
    // The channel may have been removed, or its level raised, while this waited.
    if (
      !outgoing ||
      outgoing.isCancelled ||
      (outgoing.message.kind === 'alert' && !(channel && takes(channel, outgoing.message.level)))
    ) {
      await db.deliveries.update(id, { state: 'dropped' });
    } else if (delivery.state === 'sending' && !isRepeatable) {
      await db.deliveries.update(id, { state: 'failed', problem: 'interrupted', status: undefined, said: undefined });
    } else {
      await db.deliveries.update(id, { state: 'sending' });
      return { delivery, outgoing, channel };
    }
    return undefined;
  });
  if (!claimed) return;
  const outcome = await send(claimed.outgoing, claimed.channel);
  await db.transaction('rw', db.alerts, db.channels, db.deliveries, async () => {
    const now = Date.now();
    const isGivenUp = outcome.problem && (await db.deliveries.get(id))?.state === 'dropped';
    if (!isGivenUp) await db.deliveries.update(id, afterTry(claimed.delivery, outcome, now));
    await db.channels.update(claimed.delivery.receiver, { quietUntil: quietUntil(outcome, now) });
    if (!outcome.problem) await db.alerts.update(id[0], forgetAddress);
  });
}

/** One delivery at a time for each receiver, so that a slow one holds up no other. */
function nextJobs(pending: Delivery[], channels: Channel[], now: number): Job[] {
  const next = new Map<string, Delivery>();
  for (const delivery of pending.sort((a, b) => readyAt(b.dueAt, now) - readyAt(a.dueAt, now))) {
    next.set(delivery.receiver, delivery);
  }
  return [...next].map(([receiver, delivery]) => {
    const channel = channels.find(({ id }) => id === receiver);
    const dueAt = nextTryAt(delivery, channel, now);
    return { key: `deliver ${receiver}`, dueAt, run: () => deliver([delivery.key, receiver]) };
  });
}

export async function deliveryJobs(now: number): Promise<Job[]> {
  const [fresh, pending, channels] = await db.transaction('r', db.alerts, db.channels, db.deliveries, () =>
    Promise.all([
      db.alerts.where('isNew').equals(1).count(),
      db.deliveries.where('state').anyOf('waiting', 'sending').toArray(),
      db.channels.toArray(),
    ]),
  );
  return [...(fresh > 0 ? [{ key: 'sort out', dueAt: 0, run: sortOut }] : []), ...nextJobs(pending, channels, now)];
}

/** What waited for access to its host need not sit out its pause. */
export async function retryAfterGrant(): Promise<void> {
  await db.deliveries
    .where('state')
    .equals('waiting')
    .and(({ problem }) => problem === 'permission')
    .modify({ dueAt: 0 });
}
