import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAddress } from '../../../core/webhook-address';
import { discordPayload } from '../../../features/alerts/model/payloads';

const payload = (text: string, url?: string) => discordPayload({ key: 'k', level: 'ok', heading: text, text, url }, 0);

test('a title pings no one and is not Markdown', () => {
  const { embeds, allowed_mentions } = payload('@everyone <@&1> [a](https://b.test) **c**\n# d');
  expect(allowed_mentions).toEqual({ parse: [] });
  expect(embeds[0].description).toBe('\\@everyone \\<\\@&1\\> \\[a\\](https\\://b\\.test) \\*\\*c\\*\\*\n\\# d');
});

test("any text stays within Discord's limits, and reads back as its own beginning", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a😀中*\\_`@['), minLength: 1, maxLength: 5_000, size: 'max' });
  const holds = (typed: string) => {
    const [{ title, description }] = payload(typed).embeds;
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
  fc.assert(fc.property(text, holds), { seed: 5, numRuns: 40 });
});

test.each(['javascript:alert(1)', 'chrome-extension://id/options.html', 'https://'])(
  '%s is not sent as a link',
  (url) => {
    expect(payload('a', url).embeds[0].url).toBeUndefined();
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
])('%j is read', (typed, expected) => {
  expect(readAddress(typed)).toMatchObject(expected);
});
