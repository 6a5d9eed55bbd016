import { expect, test } from 'vitest';
import { useBackground, worker } from './lists/background';

useBackground();

async function keep(editorId: string, text: object, isPrivate = false) {
  const { keepText } = await import('@/publish/background/kept-text');
  const message = {
    type: 'keep',
    editorId,
    attemptId: editorId,
    url: 'https://a.example/t/7?token=zq9XsecretA7f3k2Lm8',
  };
  await keepText({ ...message, text: { title: '', name: '', ...text } }, 'site:https://a.example', {}, isPrivate);
}

test('a rich text is kept with its markup, as lines, and without its address’s token', async () => {
  await keep('a', { text: 'OneTwo', html: '<p>One</p><p><b>Two</b></p>' });
  expect(await worker.db.texts.toArray()).toMatchObject([
    { text: 'One\nTwo', html: '<p>One</p><p><b>Two</b></p>', url: 'https://a.example/t/7' },
  ]);
});

test('a private window’s text serves its read-back, is never stored, and goes with its tab', async () => {
  await keep('a', { text: 'Between us.' }, true);
  const { keptTextJobs, textToRead } = await import('@/publish/background/kept-text');
  expect([await worker.db.texts.count(), (await textToRead({ editorId: 'a' })).text]).toEqual([0, 'Between us.']);
  await keptTextJobs();
  expect(await textToRead({ editorId: 'a' })).toBeUndefined();
});
