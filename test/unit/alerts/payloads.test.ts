import fc from 'fast-check';
import { expect, test } from 'vitest';
import { needsHttps } from '../../../core/webhook-address';
import { SERVICES } from '../../../features/alerts/model/services';
import { readWebhook } from '../../../features/alerts/model/typed-channel';
import { ADDRESSES, BOT_TOKEN, CHAT, ChatServices, SIGNING_SECRET } from '../../simulators/chat-services';

const alertOf = (text: string, url?: string) => ({ key: 'k', level: 'ok', heading: text, text, url, raisedAt: 0 });
const payload = async (text: string, url?: string) =>
  (await SERVICES.discord.request(alertOf(text, url), { address: 'https://discord.com/api/webhooks/1/a' }, 0)).json;

test.each(['feishu', 'dingtalk'])('%s accepts the signature', async (kind) => {
  const chat = new ChatServices();
  const to = { address: ADDRESSES[kind], secret: SIGNING_SECRET };
  const { url, json } = await SERVICES[kind].request(alertOf('a'), to, Date.now());
  await chat.handle({ url: new URL(url), body: Buffer.from(JSON.stringify(json)) });
  expect(chat.shown).toHaveLength(1);
});

test('a title pings no one and is not Markdown', async () => {
  const { embeds, allowed_mentions } = await payload('@everyone <@&1> [a](https://b.test) **c**\n# d');
  expect(allowed_mentions).toEqual({ parse: [] });
  expect(embeds[0].description).toBe('\\@everyone \\<\\@&1\\> \\[a\\](https\\://b\\.test) \\*\\*c\\*\\*\n\\# d');
});

test("any text stays within Discord's limits, and reads back as its own beginning", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a😀中*\\_`@['), minLength: 1, maxLength: 5_000, size: 'max' });
  const holds = async (typed: string) => {
    const [{ title, description }] = (await payload(typed)).embeds;
    for (const [sent, limit] of [
      [title, 256],
      [description, 4_096],
    ]) {
      expect(sent.length).toBeLessThanOrEqual(limit);
      expect(sent.isWellFormed()).toBe(true);
      expect(sent.replace(/\\./g, '')).not.toMatch(/[\\*_`@[]/);
      expect(typed.startsWith(sent.replace(/…$/, '').replace(/\\(.)/g, '$1'))).toBe(true);
    }
  };
  await fc.assert(fc.asyncProperty(text, holds), { seed: 5, numRuns: 40 });
});

test.each(['javascript:alert(1)', 'chrome-extension://id/options.html', 'https://'])(
  '%s is not sent as a link',
  async (url) => {
    expect((await payload('a', url)).embeds[0].url).toBeUndefined();
  },
);

test.each([
  [' https://discord.com/api/webhooks/1/a-b\n', { kind: 'discord', address: 'https://discord.com/api/webhooks/1/a-b' }],
  ['http://ptb.discordapp.com/api/v10/webhooks/1/a', { kind: 'discord', address: expect.stringMatching(/^https:/) }],
  ['https://discord.com.hooks.test/api/webhooks/1/a', { kind: 'json' }],
  ['https://discord.com/channels/1/2', { fault: 'not-webhook' }],
  ['https://me:pw@hooks.test/', { fault: 'login' }],
  ['https://*/', { fault: 'not-web' }],
  ['hooks.test/a', { fault: 'not-web' }],
  ['http://hooks.example.org/a', { fault: 'not-https' }],
  ['http://192.168.1.5:8123/a', { kind: 'json' }],
  ['https://open.larksuite.com/open-apis/bot/v2/hook/a-b', { kind: 'feishu' }],
  ['https://oapi.dingtalk.com/robot/send?access_token=', { fault: 'not-webhook' }],
  ['https://hooks.slack.com/triggers/T0/1/a', { kind: 'json' }],
  [BOT_TOKEN, { fault: 'no-chat' }],
  ...Object.entries(ADDRESSES).map(([kind, address]) => [address, { kind, address }]),
])('%j is read', (typed, expected) => {
  expect(readWebhook(typed)).toMatchObject(expected);
});

test.each([BOT_TOKEN, ` bot${BOT_TOKEN}`, `https://api.telegram.org/bot${BOT_TOKEN}/getUpdates`])(
  '%j and a chat are a Telegram channel',
  (typed) => {
    expect(readWebhook(typed, ` ${CHAT}`)).toEqual({ kind: 'telegram', address: ADDRESSES.telegram });
  },
);

test('plain HTTP is for the user’s own network only', () => {
  const own = 'localhost a.localhost nas nas.local a.home.arpa 127.1 10.0.0.1 172.31.0.1 192.168.0.1 [::1] [fd00::1]';
  const others = 'a.example local.example 10.0.0.1.example 172.32.0.1 203.0.113.9 3405803785 [2001:db8::1] [fd::1]';
  const refused = `${own} ${others}`.split(' ').filter((host) => needsHttps(`http://${host}/`));
  expect(refused).toEqual(others.split(' '));
});
