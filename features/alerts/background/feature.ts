import browser from 'webextension-polyfill';
import { z } from 'zod';
import { t } from '../../../locales/translate';
import { announceChange } from '../../../runtime/changes';
import { db } from '../../../runtime/database';
import { handler } from '../../../runtime/messaging';
import type { Feature } from '../../feature';
import { quietUntil, type SendResult } from '../model/retries';
import { attemptAlertJobs } from './attempt-alerts';
import { readChannels } from './channels';
import { deliveryJobs, retryAfterGrant } from './deliver';
import { send } from './send';
import { troubleAlertJobs } from './trouble-alerts';

/** Sent at once and never queued: the user is waiting for the answer. */
async function testChannel(id: string): Promise<SendResult> {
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

const commands = {
  'test-channel': handler(z.object({ id: z.string().max(8_000) }), ({ id }) => testChannel(id)),
};

type Served = typeof commands;
declare module '../../../runtime/client' {
  interface Commands extends Served {}
}

export const feature: Feature = {
  listen() {
    browser.notifications.onClicked.addListener(openAlert);
    browser.permissions.onAdded.addListener(() => retryAfterGrant().then(announceChange));
  },
  jobSources: [attemptAlertJobs, troubleAlertJobs, deliveryJobs],
  commands,
};
