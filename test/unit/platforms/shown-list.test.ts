// When a passive platform's list page shows that a post was deleted.
import { expect, test } from 'vitest';
import { deletedPosts } from '../../../history/lists/shown';

const OPENED = 1_000;
/** A post's id is its date. */
const post = (date: number, changes = {}) => ({
  id: String(date),
  state: 'live',
  publishedAt: date,
  appearedAt: date,
  listedAt: date,
  ...changes,
});

function deleted(known: object[], dates: number[], total?: number) {
  const list = { rows: dates.map((date) => post(date)), total, openedAt: OPENED, firstReadAt: OPENED + 1 };
  return deletedPosts(known, list).map(({ id }) => Number(id));
}

const KNOWN = [9, 8, 7, 6, 5, 4, 3, 2, 1].map((date) => post(date));

test('what is missing above the last row is deleted, and what lies below it is not known', () => {
  expect(deleted(KNOWN, [8, 7, 5, 4, 3], 7)).toEqual([9, 6]);
});

test('where the count says that the list is whole, the oldest can be missing too', () => {
  expect(deleted(KNOWN, [9, 8, 7, 6, 5, 4, 3, 2], 8)).toEqual([1]);
});

test('an old pinned row does not stretch the range', () => {
  expect(deleted(KNOWN, [1, 9, 8, 7, 6])).toEqual([]);
});

test('rows in another order, and no rows, prove nothing', () => {
  expect(deleted(KNOWN, [9, 8, 7, 2, 5, 1])).toEqual([]);
  expect(deleted(KNOWN, [], 0)).toEqual([]);
});

test('a scheduled post may stand further down', () => {
  const scheduled = post(9, { state: 'scheduled' });
  expect(deleted([scheduled], [8, 7])).toEqual([]);
  expect(deleted([scheduled], [8, 7], 2)).toEqual([9]);
});

test('a page says nothing of a post that came out after it opened, unless it has shown that post itself', () => {
  const list = { rows: [post(1)], total: 1, openedAt: OPENED, firstReadAt: OPENED + 50 };
  expect(deletedPosts([post(OPENED + 20)], list)).toEqual([]);
  expect(deletedPosts([post(OPENED + 50)], list)).toHaveLength(1);
});
