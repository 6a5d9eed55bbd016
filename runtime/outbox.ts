/* How any part or feature raises an alert. It is only stored here: the alerts feature delivers it. */
import type { Alert, Message } from '../core/alert';
import { announceChange } from './changes';
import { db } from './database';

/**
 * Resolves to whether the key is new. It touches only `db.alerts`, so it can join a transaction that includes that
 * table. A page of the extension that queues something must send `data-changed` afterwards.
 */
function enqueue(key: string, message: Message): Promise<boolean> {
  return db.transaction('rw', db.alerts, async () => {
    if (await db.alerts.get(key)) return false;
    await db.alerts.add({ key, raisedAt: Date.now(), message, isNew: 1 });
    // The timer takes the listeners out of the caller's transaction; their reads then wait for its commit.
    setTimeout(announceChange);
    return true;
  });
}

/** Tells the user on each channel that takes this level, once for each key. Secrets in the words are masked. */
export function raiseAlert({ key, ...alert }: Alert): Promise<boolean> {
  return enqueue(key, { kind: 'alert', ...alert });
}

/** A GET of a heartbeat address, once for each key. */
export function queuePing(key: string, url: string): Promise<boolean> {
  return enqueue(key, { kind: 'ping', address: url });
}

/** A POST of this JSON, once for each key. */
export function queueWebhook(key: string, url: string, json: unknown): Promise<boolean> {
  return enqueue(key, { kind: 'webhook', address: url, json });
}

/** Rewrites the queued POSTs whose keys start so. One for which `revise` gives nothing is not sent any more. */
export async function reviseWebhooks(prefix: string, revise: (json: unknown) => unknown): Promise<void> {
  await db.alerts
    .where('key')
    .startsWith(prefix)
    .modify((outgoing) => {
      if (outgoing.message.kind !== 'webhook' || outgoing.isCancelled) return;
      const json = revise(outgoing.message.json);
      Object.assign(outgoing, json ? { message: { ...outgoing.message, json } } : { isCancelled: true, isNew: 1 });
    });
}

type Claim = (attemptId: string) => Promise<boolean>;
const claims: Claim[] = [];

/** For a feature that raises its own alerts about some attempts, in place of the general ones. */
export function claimAlerts(claim: Claim): void {
  claims.push(claim);
}

export async function areAlertsClaimed(attemptId: string): Promise<boolean> {
  return (await Promise.all(claims.map((claim) => claim(attemptId)))).includes(true);
}
