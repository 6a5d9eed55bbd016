import { expect, test } from 'vitest';
import { blog, listOf, MINUTE, pagesRead, pass, refresh, seed, useBackground, worker, world } from './background';

useBackground();

async function deleteEverything() {
  const { clearDatabase } = await import('../../../history/data/edits');
  await clearDatabase();
}

/** Starts a refresh, and holds back the reply for one page until the returned function is called. Page 0 is the account. */
async function holdReply(page: number) {
  const answer = fetch;
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  globalThis.fetch = async (url, init) => {
    const reply = await answer(url, init);
    if (!String(url).endsWith(`page=${page}`)) return reply;
    globalThis.fetch = answer;
    return held.then(() => reply);
  };
  void worker.refreshPlatform(blog);
  await pass(5_000);
  pagesRead();
  return release;
}

test.each([0, 1, 3])(
  'a reply for page %i that comes after everything was deleted brings nothing back',
  async (page) => {
    seed(80);
    const release = await holdReply(page);
    await deleteEverything();
    release();
    await pass(MINUTE);
    const { posts, lists, platforms } = worker.db;
    expect([await posts.count(), await lists.count(), await platforms.count(), pagesRead()]).toEqual([0, 0, 0, []]);
  },
);

test('a read that begins after the deletion neither waits for the old one nor gets its rows', async () => {
  seed(5);
  const release = await holdReply(1);
  await deleteEverything();
  seed(2, 'alice', 100);
  await refresh();
  release();
  await pass(MINUTE);
  expect((await worker.db.posts.toArray()).map(({ id }) => id)).toEqual(['101', '102']);
  expect(await listOf()).toMatchObject({ problem: undefined, total: 2 });
});

test('switching a platform off stops its read, and the next one goes to the end', async () => {
  seed(80);
  const release = await holdReply(3);
  await worker.db.platforms.update('blog', { off: true });
  release();
  await pass(MINUTE);
  expect([await worker.db.posts.count(), pagesRead()]).toEqual([20, []]);
  expect(await listOf()).toMatchObject({ walk: undefined, completeAt: undefined });
  await worker.db.platforms.update('blog', { off: false });
  await refresh();
  expect(await worker.db.posts.count()).toBe(world.rows.alice.length);
});
