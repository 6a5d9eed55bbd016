import { beforeEach, describe, expect, test, vi } from 'vitest';
import { SERVICES } from '../../../features/alerts/model/services';
import { ADDRESSES, ChatServices, SIGNING_SECRET } from '../../simulators/chat-services';
import { DAY, HOUR, MINUTE, pass, START, useBackground, worker, world } from '../lists/background';

// Web Crypto answers from another thread, which a fake clock would not wait for. payloads.test.ts runs the real one.
vi.mock('../../../features/alerts/model/signature', async () => {
  const { createHmac } = await import('node:crypto');
  return { signature: async (key, text) => createHmac('sha256', key).update(text).digest('base64') };
});

useBackground();

let chat: ChatServices;
beforeEach(() => {
  chat = new ChatServices();
  world.receive = async (url, { body }) => {
    const reply = await chat.handle({ url: new URL(url), body: Buffer.from(body) });
    return new Response(reply.body, reply);
  };
});

const add = (kind: string, more = {}) =>
  worker.addChannel({ kind, address: ADDRESSES[kind], secret: SIGNING_SECRET, ...more });
const raise = (key: string, more = {}) =>
  worker.raiseAlert({ key, level: 'warn', heading: key, text: 'Text', ...more });
const answerOnce = (body: unknown, status = 200) => {
  const { receive } = world;
  world.receive = () => {
    world.receive = receive;
    return new Response(typeof body === 'string' ? body : JSON.stringify(body), { status });
  };
};

describe.each(Object.keys(ADDRESSES))('%s', (kind) => {
  test('shows a title as it is, and calls nobody', async () => {
    const text = '<at user_id="all">a</at> <@alice> <!channel> @everyone *b* _c_ <b>d</b> R&amp;D';
    await add(kind);
    await raise('Rejected', { text, url: 'https://blog.test/@alice?p=1' });
    await pass(MINUTE);
    const [{ text: shown }] = chat.shown;
    expect(shown.replaceAll('\u200b', '')).toBe(`Publish Once · Rejected\n${text}\nhttps://blog.test/@alice?p=1`);
    await raise('Rejected again', { text });
    await pass(MINUTE);
    expect([chat.shown[1].pings, await worker.failingDeliveries()]).toEqual([false, []]);
  });

  test('gets a text that is too long cut, with its link whole', async () => {
    await add(kind);
    await raise('a', { heading: '审😀'.repeat(300), text: '核😀<"'.repeat(9_000), url: 'https://blog.test/1' });
    await pass(MINUTE);
    expect(chat.shown).toMatchObject([{ text: expect.stringMatching(/…\nhttps:\/\/blog\.test\/1$/) }]);
    expect(chat.shown[0].text.isWellFormed()).toBe(true);
  });

  test('gets a burst of alerts within its rate limit', async () => {
    await add(kind);
    for (let count = 0; count < 23; count++) await raise(`alert ${count}`);
    await pass(2 * MINUTE);
    expect([chat.shown.length, world.calls.length]).toEqual([23, 23]);
  });

  test('is not taken to have a message that a sign-in page answered', async () => {
    await add(kind);
    answerOnce('<html>Sign in to this network</html>');
    await raise('a');
    await pass(DAY);
    expect(await worker.failingDeliveries()).toMatchObject([{ state: 'failed', problem: 'unclear', tries: 1 }]);
  });
});

test.each([
  ['feishu', { secret: 'wrong' }, undefined, '19021 sign match fail'],
  ['dingtalk', { secret: undefined }, undefined, '310000 sign not match'],
  ['wecom', {}, { errcode: 93000, errmsg: 'invalid key 0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d' }, '93000 invalid key …'],
  ['telegram', { address: `${ADDRESSES.telegram}5` }, undefined, 'chat not found'],
  ['telegram', {}, { ok: false, description: 'Forbidden' }, 'Forbidden'],
  ['slack', {}, 'channel_is_archived', 'channel_is_archived'],
])('a refusal by %s is no delivery, keeps its words and is not repeated', async (kind, changes, reply, said) => {
  await add(kind, changes);
  if (reply) answerOnce(reply);
  await raise('a');
  await pass(DAY);
  expect(await worker.failingDeliveries()).toMatchObject([{ state: 'failed', said: expect.stringContaining(said) }]);
  expect([world.calls.length, chat.shown]).toEqual([1, []]);
});

test.each([
  ['feishu', { code: 11232 }, 200, MINUTE],
  ['dingtalk', { errcode: 410100 }, 200, 10 * MINUTE],
  ['dingtalk', { errcode: -1 }, 200, 5_000],
  ['wecom', { errcode: 45009 }, 200, MINUTE],
  ['telegram', { ok: false, parameters: { retry_after: 42 } }, 429, 42_000],
  ['slack', 'rollup_error', 500, 5_000],
])('%s gets the message later when it answers %j', async (kind, reply, status, waitMs) => {
  await add(kind);
  answerOnce(reply, status);
  await raise('a');
  await pass(HOUR);
  expect(chat.shown.map(({ at }) => at - START)).toEqual([waitMs]);
});

test('a service that an earlier release stored as a JSON webhook is written to in its own way', async () => {
  await add('json', { address: ADDRESSES.wecom });
  await raise('a');
  await pass(MINUTE);
  expect(chat.shown).toHaveLength(1);
});

test('the same address with another secret replaces the secret, and a test waits its turn', async () => {
  const { testChannel } = await import('../../../features/alerts/background/test-channel');
  expect([await add('dingtalk', { secret: 'wrong' }), await add('dingtalk'), await add('dingtalk')]).toEqual([
    'added',
    'new-secret',
    'known',
  ]);
  const [, { id }] = await worker.readChannels();
  const results = Promise.all([testChannel(id), testChannel(id)]);
  await pass(MINUTE);
  expect((await results).map(({ problem }) => problem)).toEqual([undefined, undefined]);
  expect(chat.shown.map(({ at }) => at - START)).toEqual([0, SERVICES.dingtalk.gapMs]);
});
