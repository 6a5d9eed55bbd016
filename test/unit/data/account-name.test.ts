import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';
import { signedInAccount } from '../../../history/lists/sync';
import { juejin } from '../../../platforms/juejin';
import { db } from '../../../runtime/database';

vi.mock('webextension-polyfill', () => ({ default: { permissions: { contains: async () => true } } }));

test('each account keeps the name that the platform gave with its id', async () => {
  for (const data of [{ user_id: '1', user_name: 'Ann' }, { user_id: '2', user_name: 'Bob' }, { user_id: '1' }]) {
    vi.stubGlobal('fetch', async () => Response.json({ err_no: 0, data }));
    await signedInAccount(juejin);
  }
  expect(await db.platforms.get('juejin')).toMatchObject({ account: '1', accountNames: { 1: 'Ann', 2: 'Bob' } });
});
