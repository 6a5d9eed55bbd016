import { beforeEach, expect, test } from 'vitest';
import { waitForState } from '../harness';
import { command } from '../harness/commands';
import { Juejin } from '../simulators';
import { ADDRESSES, BOT_TOKEN, CHAT, ChatServices, SIGNING_SECRET } from '../simulators/chat-services';
import { expectAccessible } from './accessible';
import { impatient } from './impatient';
import { useStage } from './stage';

const ADDRESS = 'Webhook address or bot token';
const HOOK = 'https://hooks.example.org/in/secret-path';
const DISCORD = 'https://discord.com/api/webhooks/1/secret-path';

const receiver = {
  hosts: ['hooks.example.org', 'discord.com'],
  received: [],
  replies: [],
  async handle({ method, url, body }) {
    receiver.received.push({ method, url: url.href, json: body.length > 0 && JSON.parse(body), at: Date.now() });
    return receiver.replies.shift() ?? { status: 204 };
  },
};
const juejin = new Juejin();
const chat = new ChatServices();
const stage = useStage([juejin], [receiver, chat]);

beforeEach(() => void Object.assign(receiver, { received: [], replies: [] }));

async function addWebhook(address: string) {
  const ui = impatient(await stage.session.openExtensionPage('options.html'));
  await ui.open('alerts');
  await stage.session.acceptPrompt(`${new URL(address).origin}/*`);
  await ui.fill(ADDRESS, address);
  await ui.click('Add');
  await ui.sees('Added. Send a test');
  // A webhook's host is no site to guard.
  await expect.poll(() => stage.session.evaluate(() => chrome.scripting.getRegisteredContentScripts())).toEqual([]);
  return ui;
}

async function rejectPost(title: string) {
  const refresh = () => command(stage.session, 'refresh-list', { platform: 'juejin' });
  const post = await juejin.seed(title);
  const page = await stage.session.newPage();
  await juejin.signIn(page);
  await page.close();
  await refresh();
  await juejin.reject(post.id);
  await refresh();
}

test('a webhook is added, tested and filtered, and its address is never shown', async () => {
  const ui = await addWebhook(HOOK);
  await ui.fill(ADDRESS, 'https://discord.com/channels/1/2');
  await ui.click('Add');
  await ui.sees('not a webhook’s');
  const test = () =>
    ui.run(() =>
      [...document.querySelectorAll('button')].findLast((each) => each.textContent === 'Send a test').click(),
    );
  receiver.replies.push({ status: 302, headers: { location: '/sign-in' } });
  await test();
  await ui.sees('It answered with a redirect');
  await test();
  await ui.sees('The test was sent.');
  expect(receiver.received).toMatchObject(Array(2).fill({ method: 'POST', url: HOOK, json: { level: 'ok' } }));
  expect(await ui.run(() => document.documentElement.outerHTML)).not.toContain('secret-path');
  await expectAccessible(ui.page);

  await ui.fill('What goes to hooks.example.org', 'off');
  await expect.poll(() => stage.rows('channels')).toMatchObject([{ level: 'off' }]);
  await rejectPost('Filtered');
  await expect.poll(() => stage.rows('deliveries')).toMatchObject([{ receiver: 'browser', tries: 1 }]);
  expect(receiver.received).toHaveLength(2);
});

test('Discord gets a rejection after its retry_after, with no ping', async () => {
  await addWebhook(DISCORD);
  receiver.replies.push({ status: 429, body: JSON.stringify({ retry_after: 0.8, global: false }) });
  await rejectPost('@everyone **look**');
  await expect.poll(() => receiver.received.length).toBe(2);
  const [first, second] = receiver.received;
  expect(second.at - first.at).toBeGreaterThanOrEqual(800);
  expect(second).toMatchObject({
    url: `${DISCORD}?wait=true`,
    json: {
      allowed_mentions: { parse: [] },
      embeds: [{ description: expect.stringContaining('\\@everyone \\*\\*look') }],
    },
  });
});

test('an undelivered alert shows, outlives a restart, and is sent again once', async () => {
  await addWebhook(HOOK);
  receiver.replies.push({ status: 403 });
  await rejectPost('Kept');
  await expect.poll(async () => (await stage.rows('deliveries')).map(({ state }) => state)).toContain('failed');
  // The harness installs the extension anew, and keeps only the grants that it made itself.
  await stage.session.grantOrigin('https://hooks.example.org/*');
  await stage.session.restart();
  const ui = impatient(await stage.session.openExtensionPage('options.html'));
  await ui.sees('1 message was not delivered to hooks.example.org');
  await ui.open('alerts');
  await ui.sees('hooks.example.org: not delivered');
  await expectAccessible(ui.page);
  expect(receiver.received).toHaveLength(1);
  // As after an update from the first release, which asked for no consent to the data.
  if (stage.session.name === 'firefox') {
    await stage.session.evaluate(() => chrome.permissions.remove({ data_collection: ['websiteContent'] }));
    await ui.open('attention');
    await ui.sees('Alerts cannot reach hooks.example.org');
    await ui.click('Allow access');
    await expect.poll(ui.text).not.toContain('Alerts cannot reach');
    await ui.open('alerts');
  }
  await ui.click('Send again now');
  await ui.sees('hooks.example.org: sent');
  await ui.sees('Browser notifications: sent');
  expect(receiver.received).toMatchObject(
    Array(2).fill({ json: { level: 'error', heading: 'Rejected by Juejin 掘金' } }),
  );
});

test('a post that stays unconfirmed raises a warning', async () => {
  await addWebhook(HOOK);
  await juejin.setFaults({ publish: '504-before-store' });
  const page = await stage.write(juejin, 'Lost on the way');
  await juejin.click(page);
  await waitForState(page, 'submitted');
  await stage.withoutPauses(waitForState(page, 'unconfirmed'));
  await expect
    .poll(() => receiver.received)
    .toMatchObject([{ json: { level: 'warn', detail: expect.stringContaining('Lost on the way') } }]);
});

test('a signed bot’s refusal inside HTTP 200 is shown, and it and a Telegram bot get an alert', async () => {
  const ui = await addWebhook(ADDRESSES.feishu);
  await ui.run(() =>
    [...document.querySelectorAll('button')].findLast((each) => each.textContent === 'Send a test').click(),
  );
  await ui.sees('It said: 19021 sign match fail');
  await ui.fill(ADDRESS, ADDRESSES.feishu);
  await ui.fill('Signing secret (optional)', SIGNING_SECRET);
  await ui.click('Add');
  await ui.sees('Its signing secret was replaced.');
  await stage.session.acceptPrompt('https://api.telegram.org/*');
  await ui.fill(ADDRESS, BOT_TOKEN);
  await ui.fill('Chat id', CHAT);
  await expectAccessible(ui.page);
  await ui.click('Add');
  await ui.sees('Added. Send a test');
  await rejectPost('@everyone');
  await expect
    .poll(() => chat.shown)
    .toMatchObject(Array(2).fill({ text: expect.stringContaining('everyone'), pings: false }));
});

test('an http webhook of an earlier release needs attention until it is switched to https', async () => {
  const ui = impatient(await stage.session.openExtensionPage('options.html'));
  await ui.run(
    async (address) => {
      const opening = indexedDB.open('publish-once');
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const transaction = opening.result.transaction('channels', 'readwrite');
      transaction.objectStore('channels').put({ id: 'old', kind: 'json', address, level: 'ok' });
      await new Promise((resolve) => (transaction.oncomplete = resolve));
      opening.result.close();
    },
    HOOK.replace('https:', 'http:'),
  );
  await rejectPost('Held back');
  const shown = impatient(await stage.session.openExtensionPage('options.html#attention'));
  await shown.sees('Alerts cannot reach hooks.example.org');
  await shown.sees('1 message was not delivered');
  await stage.session.acceptPrompt('https://hooks.example.org/*');
  await shown.click('Switch to https');
  await expect.poll(() => receiver.received).toMatchObject([{ url: HOOK, json: { level: 'error' } }]);
});
