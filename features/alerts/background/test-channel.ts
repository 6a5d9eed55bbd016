import { t } from '../../../locales/translate';
import { db } from '../../../runtime/database';
import { exclusively } from '../../../runtime/jobs';
import { quietUntil, readyAt, type SendResult } from '../model/retries';
import { readChannels } from './channels';
import { send } from './send';

/** The gap between two messages is waited out. A longer pause is the receiver's own wish, and the user is told. */
const LONGEST_WAIT_MS = 5_000;

/** Never queued, since the user is waiting for the answer. It takes its turn with the channel's deliveries. */
export function testChannel(id: string): Promise<SendResult> {
  return exclusively(`deliver ${id}`, async () => {
    const channel = (await readChannels()).find((each) => each.id === id);
    if (!channel) throw new Error('No such channel');
    const waitMs = readyAt(channel.quietUntil, Date.now()) - Date.now();
    if (waitMs > LONGEST_WAIT_MS) return { problem: 'busy', waitMs };
    if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
    const raisedAt = Date.now();
    const message = { kind: 'alert', level: 'ok', heading: t('alertsTestHeading'), text: t('alertsTestText') } as const;
    const outcome = await send({ key: `test ${raisedAt}`, raisedAt, message }, channel);
    await db.channels.update(id, { quietUntil: quietUntil(outcome, Date.now()) });
    return outcome;
  });
}
