import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { toPost } from '../../../core/identity';
import type { ListStatus } from '../../../core/model';
import { presenceOn, readCoverage } from '../../../history/data/coverage';
import { toEntry } from '../../../history/files/entries';
import { begin } from '../../../publish/model/attempt';
import { db } from '../../../runtime/database';
import { startEachTestEmpty } from './store';

startEachTestEmpty();

const now = Date.now();
const owner = { platform: 'ithelp', account: '1' };
const row = { id: '7', title: 'One', url: '', state: 'live' as const };
const piece = [toEntry(toPost(row, { platform: 'juejin', account: '2', source: 'platform', now }))];
const presence = async (): Promise<string> => presenceOn('ithelp', piece, await readCoverage()).kind;

async function listed(changes: Partial<ListStatus> = {}): Promise<void> {
  await db.platforms.put({ id: 'ithelp', account: '1', usedAt: now });
  await db.lists.put({ ...owner, readAt: now, completeAt: now, ...changes });
}

test.each<[Partial<ListStatus>, string]>([
  [{}, 'missing'],
  [{ problem: 'signed-out' }, 'unknown'],
  [{ completeAt: undefined }, 'unknown'],
  [{ isExcerpt: true }, 'unknown'],
  [{ readAt: now - 8 * 86_400_000 }, 'unknown'],
  [{ account: 'another' }, 'unknown'],
])('with the list %j, a piece that is not there is %s', async (changes, kind) => {
  await listed(changes);
  expect(await presence()).toBe(kind);
  expect([...(await readCoverage()).isKnown.keys()]).toEqual(['ithelp']);
});

test('a piece is not missing while a press of it is in doubt, or the guard is off', async () => {
  await listed();
  const draft = { editorId: 'e', editorUrl: '', openedAt: now, title: 'ONE', body: '' };
  await db.attempts.add({ ...begin({ ...draft, ...owner, id: 'a', pressedAt: now }).attempt, state: 'unconfirmed' });
  expect(await presence()).toBe('open');
  await db.attempts.update('a', { state: 'failed' });
  expect(await presence()).toBe('missing');
  await db.platforms.update('ithelp', { off: true });
  expect(await presence()).toBe('unknown');
});
