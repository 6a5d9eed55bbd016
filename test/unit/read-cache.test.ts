import 'fake-indexeddb/auto';
import { beforeEach, expect, test, vi } from 'vitest';
import { db } from '../../runtime/database';
import { cachedRead, forgetCachedReads } from '../../runtime/read-cache';

beforeEach(() => db.platforms.clear());

function countedRead() {
  const read = vi.fn(async (id) => (await db.platforms.get(id))?.off);
  return { read, isOff: cachedRead(['platforms'], read) };
}

test('a read is made once for each argument, until its own table is written', async () => {
  const { read, isOff } = countedRead();
  await Promise.all([isOff('a'), isOff('a'), isOff('b')]);
  await db.settings.put({ id: 'settings' });
  await isOff('a');
  expect(read).toHaveBeenCalledTimes(2);
  forgetCachedReads();
  await isOff('a');
  expect(read).toHaveBeenCalledTimes(3);
});

test.each([
  ['a put', () => db.platforms.put({ id: 'a' })],
  ['a delete', () => db.platforms.delete('a')],
  ['a clear', () => db.platforms.clear()],
  ['a transaction', () => db.transaction('rw', db.platforms, () => db.platforms.update('a', { off: undefined }))],
])('whoever has waited for %s reads its result, though a read was made during it', async (_name, write) => {
  const { isOff } = countedRead();
  await db.platforms.put({ id: 'a', off: true });
  expect(await isOff('a')).toBe(true);
  const writing = write();
  void isOff('a');
  await writing;
  expect(await isOff('a')).toBeUndefined();
});

test('a read that failed is made again', async () => {
  const { read, isOff } = countedRead();
  read.mockRejectedValueOnce(new Error('Closed'));
  await expect(isOff('a')).rejects.toThrow('Closed');
  expect(await isOff('a')).toBeUndefined();
});
