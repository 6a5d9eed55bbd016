import { expect, test } from 'vitest';
import { HOUR, pass, useBackground, worker, world } from './lists/background';

useBackground();

const PRIVATE_TAB = 7;

/** A press whose request got no reply, in a tab that shows no page of the platform any more. */
async function pressIn(tabId: number) {
  const session = await import('@/publish/background/private-session');
  const { attemptById, dispatch, startAttempt } = await import('@/publish/background/attempts');
  (await import('@/history/reader')).setTabReader((await import('@/publish/background/tab-reader')).readThroughTab);
  await session.notePrivateTab(PRIVATE_TAB);
  const draft = { platform: 'blog', account: 'alice', editorId: 'e', openedAt: 0, title: 'A secret', body: 'b' };
  const press = async (id: string) => {
    await startAttempt({ ...draft, id, editorUrl: '', pressedAt: Date.now() }, tabId);
    await dispatch(id, { type: 'request', id: 'r', url: '' });
  };
  await press('a');
  await pass(HOUR);
  return { ...session, attemptById, dispatch, press };
}

const storedRows = async () => (await Promise.all(worker.db.tables.map((table) => table.toArray()))).flat();

test('a normal window’s post in doubt is read by the background, and told of', async () => {
  await pressIn(1);
  expect(world.reads).not.toEqual([]);
  expect(world.notifications).toHaveLength(1);
});

test('a private window’s is not, and even the person’s word on it is not stored', async () => {
  const { attemptById, dispatch } = await pressIn(PRIVATE_TAB);
  expect(await attemptById('a')).toMatchObject({ state: 'unconfirmed', lastRead: { problem: 'passive' } });
  expect(await dispatch('a', { type: 'decided', published: true })).toMatchObject({ vouched: true });
  expect([world.reads, world.notifications, await storedRows()]).toEqual([[], [], []]);
});

test('a press that is heard of only after its private window closed is kept nowhere', async () => {
  const { attemptById, endPrivateSession, press } = await pressIn(PRIVATE_TAB);
  await endPrivateSession();
  await press('late');
  expect([await attemptById('a'), await attemptById('late'), await storedRows()]).toEqual([undefined, undefined, []]);
});
