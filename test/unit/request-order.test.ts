import { expect, test } from 'vitest';
import { afterNavigation, noteNavigation } from '@/publish/background/request-order';

test('a report that waits for its request gives way to that of the next document', async () => {
  const frame = { tabId: 1, frameId: 0 };
  const [reply, next] = [afterNavigation(frame, 1_000, true), afterNavigation(frame, 2_000, true)];
  expect(await reply).toBe(false);
  noteNavigation({ ...frame, timeStamp: 2_000 });
  expect(await next).toBe(true);
});
