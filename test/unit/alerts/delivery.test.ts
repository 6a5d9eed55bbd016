import { expect, test } from 'vitest';
import { MAX_TRIES } from '../../../features/alerts/model/retries';
import { DAY, HOUR, MINUTE, pass, restart, START, useBackground, worker, world } from '../lists/background';
import { samples } from '../secrets/samples';

useBackground();

const HOOK = 'https://hooks.test/secret-path';
const DISCORD = 'https://discord.com/api/webhooks/1/token?thread_id=7';

const raise = (key: string, more = {}) =>
  worker.raiseAlert({ key, level: 'warn', heading: key, text: 'Text', ...more });
const add = (address = HOOK) => worker.addChannel({ kind: address === DISCORD ? 'discord' : 'json', address });
const times = () => world.calls.map(({ at }) => at - START);
const answer = (...responses: Response[]) => {
  world.receive = () => responses.shift() ?? new Response(null, { status: 204 });
};
const again = async () => {
  await worker.sendAgain((await worker.failingDeliveries())[0].receiver);
  worker.announceChange();
  await pass(MINUTE);
};

test('a key is delivered once on each channel, across restarts, and then nothing wakes the worker', async () => {
  await add();
  expect(await Promise.all([raise('a'), raise('a')])).toEqual([true, false]);
  await pass(MINUTE);
  await restart(DAY);
  await raise('a');
  await pass(MINUTE);
  expect(world.notifications).toMatchObject([{ title: 'a', message: 'Text' }]);
  expect(world.calls).toMatchObject([{ url: HOOK, init: { credentials: 'omit' }, json: { key: 'a', level: 'warn' } }]);
  expect(world.alarmAt).toBeUndefined();
});

test("an alert shares the fate of its caller's transaction", async () => {
  const { db } = worker;
  await db.transaction('rw', db.alerts, db.audit, () => raise('kept'));
  const failing = db.transaction('rw', db.alerts, db.audit, async () => {
    await raise('lost');
    throw new Error('Rolled back');
  });
  await expect(failing).rejects.toThrow('Rolled back');
  await pass(MINUTE);
  expect(world.notifications).toMatchObject([{ title: 'kept' }]);
});

test('each channel has its own level', async () => {
  await add();
  const [browser, hook] = await worker.readChannels();
  await worker.setLevel(browser, 'off');
  await worker.setLevel(hook, 'warn');
  for (const level of ['ok', 'warn', 'error']) await raise(level, { level });
  await pass(MINUTE);
  expect(world.calls.map(({ json }) => json.level).sort()).toEqual(['error', 'warn']);
  expect(world.notifications).toEqual([]);
});

test("Discord's retry_after holds back every alert for that webhook, across a restart", async () => {
  await add(DISCORD);
  answer(Response.json({ retry_after: 64.57 }, { status: 429 }));
  await raise('a');
  await pass(1_000);
  await raise('b');
  await restart();
  await pass(HOUR);
  expect(times()).toEqual([0, 64_570, 64_570]);
  expect(world.calls[0].url).toBe(`${DISCORD}&wait=true`);
});

test("a spent bucket of Discord's is waited out before it answers 429", async () => {
  await add(DISCORD);
  answer(Response.json({}, { headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset-after': '1.5' } }));
  await Promise.all([raise('a'), raise('b')]);
  await pass(MINUTE);
  expect(times()).toEqual([0, 1_500]);
});

test('a server that is down is tried ever more slowly, and the alert is kept after the last try', async () => {
  await add();
  world.receive = () => new Response('', { status: 503 });
  await raise('a');
  await pass(3 * DAY);
  expect(times().slice(0, 3)).toEqual([0, 5_000, 35_000]);
  expect(world.calls).toHaveLength(MAX_TRIES);
  expect(await worker.failingDeliveries()).toMatchObject([{ state: 'failed', status: 503 }]);
  answer();
  await again();
  expect(await worker.failingDeliveries()).toEqual([]);
  expect(world.notifications).toHaveLength(1);
});

test('a deleted webhook is not called again by itself', async () => {
  await add();
  answer(new Response('', { status: 404 }));
  await raise('a');
  await pass(DAY);
  expect(world.calls).toHaveLength(1);
  expect(await worker.failingDeliveries()).toMatchObject([{ state: 'failed', status: 404 }]);
});

test('a worker that dies while sending asks the user about a webhook, and repeats a heartbeat', async () => {
  await add();
  world.receive = () => new Promise(() => {});
  await raise('a');
  await worker.queuePing('beat', 'https://monitor.test/ping');
  await pass(1_000);
  expect(world.notifications).toHaveLength(1);
  answer();
  await restart();
  await pass(HOUR);
  expect(world.calls.map(({ url }) => new URL(url).host).sort()).toEqual([
    'hooks.test',
    'monitor.test',
    'monitor.test',
  ]);
  expect(await worker.failingDeliveries()).toMatchObject([{ key: 'a', problem: 'interrupted' }]);
});

test('a heartbeat keeps its whole address only until it has arrived', async () => {
  const stored = async () => (await worker.db.alerts.get('beat')).message.address;
  world.receive = () => new Response('', { status: world.calls.length > 1 ? 200 : 503 });
  await worker.queuePing('beat', 'https://monitor.test/ping/secret');
  await pass(1_000);
  expect(await stored()).toBe('https://monitor.test/ping/secret');
  await pass(MINUTE);
  expect(world.calls.map(({ url }) => url)).toEqual(Array(2).fill('https://monitor.test/ping/secret'));
  expect(await stored()).toBe('https://monitor.test');
});

test('nothing leaves for a host that is not granted, and it goes once it is', async () => {
  world.isGranted = false;
  await worker.queueWebhook('ids', HOOK, { ids: ['007'] });
  await pass(MINUTE);
  expect(await worker.failingDeliveries()).toMatchObject([{ receiver: 'hooks.test', problem: 'permission' }]);
  world.isGranted = true;
  await pass(HOUR);
  expect(world.calls).toMatchObject([{ init: { method: 'POST' }, json: { ids: ['007'] } }]);
});

test('what waits for a removed webhook is never sent', async () => {
  await add();
  answer(new Response('', { status: 500 }));
  await raise('a');
  await pass(1_000);
  await worker.removeChannel((await worker.readChannels())[1].id);
  await pass(DAY);
  expect([world.calls.length, await worker.failingDeliveries()]).toEqual([1, []]);
});

test('a secret in a title reaches no channel and does not stay stored', async () => {
  const [[, prefix, secret]] = samples();
  await add();
  await raise('a', {
    heading: prefix + secret,
    text: `见${prefix}${secret}`,
    url: `https://a.test/?${prefix}${secret}`,
  });
  await pass(MINUTE);
  const everything = JSON.stringify([world.calls, world.notifications, await worker.db.alerts.toArray()]);
  expect(everything).toContain('••••');
  expect(everything).not.toContain(secret);
});

test('an unconfirmed post raises one warning, and one from an old backup raises none', async () => {
  const draft = { editorId: 'e', editorUrl: '', body: '', repeats: 0, openedAt: START };
  const attempt = {
    ...draft,
    platform: 'blog',
    account: 'alice',
    state: 'unconfirmed',
    title: 'Hello',
    pressedAt: START,
  };
  await worker.db.attempts.bulkPut([
    { ...attempt, id: 'new', changedAt: START },
    { ...attempt, id: 'old', changedAt: START - 9 * DAY },
  ]);
  await restart();
  await pass(MINUTE);
  await restart();
  await pass(MINUTE);
  expect(world.notifications).toMatchObject([{ id: 'attempt new unconfirmed', title: 'Unconfirmed on blog' }]);
});

test('an old http webhook gets nothing, says why, and gets what it missed once it is https', async () => {
  await add('http://hooks.test/secret-path');
  await raise('a');
  await worker.queuePing('beat', 'http://monitor.test/ping');
  await pass(DAY);
  expect(world.calls).toEqual([]);
  expect(await worker.failingDeliveries()).toMatchObject(Array(2).fill({ state: 'failed', problem: 'not-https' }));
  await worker.changeAddress((await worker.readChannels())[1].id, HOOK);
  worker.announceChange();
  await pass(MINUTE);
  expect(world.calls).toMatchObject([{ url: HOOK, json: { key: 'a' } }]);
});

test.each([
  ['given up', (channel) => worker.giveUp(channel.id)],
  ['no longer of the channel’s level', (channel) => worker.setLevel(channel, 'error')],
])('an alert that is %s while it is on its way is not tried again', async (_, stop) => {
  await add();
  world.receive = () => new Promise((resolve) => setTimeout(resolve, 10_000, new Response('', { status: 503 })));
  await raise('a');
  await pass(1_000);
  await stop((await worker.readChannels())[1]);
  await pass(DAY);
  expect([world.calls.length, await worker.failingDeliveries()]).toEqual([1, []]);
});

test('a call that still waits can be revised, or called off', async () => {
  answer(new Response('', { status: 503 }), new Response('', { status: 503 }));
  await worker.queueWebhook('ids 1', HOOK, [1, 2]);
  await pass(1_000);
  await worker.reviseWebhooks('ids ', (ids) => ids.slice(1));
  await pass(10_000);
  await worker.reviseWebhooks('ids ', () => undefined);
  worker.announceChange();
  await pass(1_000);
  expect(await worker.failingDeliveries()).toEqual([]);
  await pass(DAY);
  expect(world.calls.map(({ json }) => json)).toEqual([[1, 2], [2]]);
});

test('a backup brings back each level and no secret, and a webhook waits for its address', async () => {
  await import('../../../features/tables');
  const { exportBackup } = await import('../../../history/data/exports');
  const { restoreBackup } = await import('../../../history/data/restore');
  await worker.addChannel({ kind: 'json', address: HOOK, secret: 'secret-word' });
  for (const channel of await worker.readChannels()) await worker.setLevel(channel, 'error');
  const backup = await exportBackup(undefined, () => {});
  expect(await backup.text()).not.toMatch(/hooks\.test|secret-/);
  await restoreBackup(backup, () => {});
  expect((await worker.readChannels())[1]).toMatchObject({ address: HOOK, secret: 'secret-word' });

  await worker.db.channels.clear();
  await restoreBackup(backup, () => {});
  await raise('a', { level: 'error' });
  await pass(MINUTE);
  expect([world.calls, await worker.failingDeliveries()]).toEqual([[], []]);
  await add();
  expect(await worker.readChannels()).toMatchObject([{ level: 'error' }, { level: 'error', address: HOOK }]);
});
