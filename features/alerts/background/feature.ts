import browser from 'webextension-polyfill';
import { z } from 'zod';
import { refreshPlatform, refreshRetryJobs } from '../../../history/lists/sync';
import { guardedPlatform } from '../../../history/platforms';
import { t } from '../../../locales/translate';
import { announceChange } from '../../../runtime/changes';
import { db } from '../../../runtime/database';
import type { Feature } from '../../feature';
import { type Outcome, quietUntil } from '../model/retries';
import { attemptAlertJobs } from './attempt-alerts';
import { readChannels } from './channels';
import { deliveryJobs, retryAfterGrant } from './deliver';
import { send } from './send';
import { troubleAlertJobs } from './trouble-alerts';

const name = z.string().max(8_000);
const request = z.discriminatedUnion('type', [
  z.object({ type: z.literal('test'), channel: name }),
  /** Reads the list down to this post. */
  z.object({ type: z.literal('check'), platform: name, id: name }),
]);

/** Sent at once and never queued: the user is waiting for the answer. */
async function testChannel(id: string): Promise<Outcome> {
  const channel = (await readChannels()).find((each) => each.id === id);
  if (!channel) throw new Error('No such channel');
  const raisedAt = Date.now();
  if ((channel.quietUntil ?? 0) > raisedAt) return { problem: 'status', status: 429 };
  const message = { kind: 'alert', level: 'ok', heading: t('alertsTestHeading'), text: t('alertsTestText') } as const;
  const outcome = await send({ key: `test ${raisedAt}`, raisedAt, message }, channel);
  await db.channels.update(id, { quietUntil: quietUntil(outcome, Date.now()) });
  return outcome;
}

async function openAlert(key: string): Promise<void> {
  const { message } = (await db.alerts.get(key)) ?? {};
  const url = (message?.kind === 'alert' && message.url) || '';
  const isSafe = /^https?:\/\//i.test(url) || url.startsWith(browser.runtime.getURL('/'));
  await browser.tabs.create({ url: isSafe ? url : browser.runtime.getURL('/options.html#attention') });
  await browser.notifications.clear(key);
}

export const alerts: Feature = {
  listen() {
    browser.notifications.onClicked.addListener(openAlert);
    browser.permissions.onAdded.addListener(() => retryAfterGrant().then(announceChange));
  },
  async jobs(now) {
    const jobs = [attemptAlertJobs(now), troubleAlertJobs(), deliveryJobs(now), refreshRetryJobs()];
    return (await Promise.all(jobs)).flat();
  },
  async handle(raw) {
    const asked = request.parse(raw);
    if (asked.type === 'test') return testChannel(asked.channel);
    const platform = await guardedPlatform(asked.platform);
    return platform && refreshPlatform(platform, { untilPost: asked.id });
  },
};
