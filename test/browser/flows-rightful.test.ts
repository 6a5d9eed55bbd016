// Ordinary sites that ask for more than one press, and acts that only look like a repeat. All must go through.
import { expect, test } from 'vitest';
import { guardUi, inPage, readState, until, waitForState } from '../harness';
import { html } from '../simulators/http';
import { type Author, BODY, NEXT, TITLE } from '../sites/author';
import { textOf } from '../sites/description';
import { useSites } from './site-stage';

const { stage, add, open, teachList, expectOnePost, expectNoConfirmation } = useSites();
const text = textOf('one');

async function sayItIsNotPublished({ page }: Author) {
  await stage.withoutPauses(guardUi(page).locate('It is not, let me publish'));
  await guardUi(page).click('It is not, let me publish');
  await guardUi(page).click('Yes, unlock Publish');
}

/** The reply is slow, so the button is still there for a second click. */
async function clickTwice(author: Author, control: string) {
  author.site.hold();
  await author.press(control);
  await author.settle();
  await author.clickAgain();
  await author.settle();
  author.site.release();
}

test('a page at another address that asks to confirm is no post, and its button goes through once', async () => {
  await expectOnePost({ step: 'confirm address' }, async (author) => {
    const control = await author.prepare(text);
    if (author.isGuarded) await expectNoConfirmation(author, text);
    await clickTwice(author, control);
  });
});

test('an autosaved draft in the taught list does not confirm a publish that was lost', async () => {
  const site = add({ transport: 'JSON', autosave: true });
  await teachList(site);
  const author = await open(site);
  // A draft that the very first read finds cannot be told from an older post.
  await waitForState(author.page, 'ready');
  await author.write(text);
  await until(() => site.drafts.some(({ title }) => title === text.title), 'the autosave');
  site.failure = '502 before storing';
  await author.press();
  const reads = () => site.requests.filter(({ url }) => url.pathname === '/mine').length;
  const before = reads();
  // By the third read, the first has been judged.
  await expectNoConfirmation(
    author,
    text,
    async () => reads() >= before + 3 || (await readState(author.page)).state === 'unconfirmed',
  );
  expect(reads()).toBeGreaterThan(before);
  expect(site.posts).toEqual([]);
});

test.each([
  ['checking page', 'form'],
  ['captcha', 'form'],
  ['sign-in', 'form'],
  ['captcha', 'JSON'],
] as const)('a %s that posts to the same address goes through once: %s', async (step, transport) => {
  await expectOnePost({ step, transport }, async (author) => clickTwice(author, await author.prepare(text)));
});

test('a captcha that a script answers as it appears goes through once', async () => {
  await expectOnePost({ step: 'captcha', transport: 'JSON', reply: 'silent' }, async (author) => {
    await author.write(text);
    await inPage(author.page, () => {
      new MutationObserver((_, observer) => {
        const answer = document.querySelector('[sim=answer]');
        if (!answer) return;
        observer.disconnect();
        answer.value = '4';
        document.querySelector('[sim=next]').click();
      }).observe(document, { subtree: true, childList: true });
    });
    await author.press();
    await expect.poll(() => author.site.posts).toHaveLength(1);
    await author.settle();
    await author.insist(text);
  });
});

test('a captcha’s answer is a step of its article, and Publish stays locked after it', async () => {
  await expectOnePost({ step: 'captcha', transport: 'JSON', reply: 'notice' }, async (author) => {
    await author.publish(text);
    await author.settle();
    await author.insist(text);
  });
});

test.each([
  ['complaint 200', 'form', 'ru'],
  ['complaint 422', 'form', 'tr'],
  ['complaint 200', 'XHR', 'zh'],
] as const)('a correction goes through after an unmarked %s: %s', async (step, transport, language) => {
  const author = await open(add({ step, transport, language, classSalt: 1 }));
  const corrected = textOf('one', language);
  await author.publish(corrected);
  await expect.poll(() => author.site.posts).toMatchObject([corrected]);
  await waitForState(author.page, 'confirmed');
});

test('after an expired session and a sign-in, the site is read and the post is sent with one question at most', async () => {
  const site = add({ step: 'sign-in elsewhere' });
  await teachList(site);
  const author = await open(site);
  await author.write(text);
  await author.press();
  await author.fill({ '[sim=answer]': '4' });
  const signedIn = site.requests.length;
  await author.click(NEXT);
  await until(() => author.sees(TITLE), 'the editor');
  await author.write(text);
  await author.click();

  const isAsked = async () => (await guardUi(author.page).buttons()).includes('It is not, let me publish');
  await stage.withoutPauses(until(async () => site.publishes > 0 || isAsked(), 'the post, or a question'));
  if (site.publishes === 0) {
    await sayItIsNotPublished(author);
    await author.press();
  }
  await waitForState(author.page, 'confirmed');
  expect(site.titles).toEqual([text.title]);
  expect(site.requests.slice(signedIn).map(({ url }) => url.pathname)).toContain('/mine');
});

test.each(['JSON', 'form'] as const)('a form that resets in place takes a different post: %s', async (transport) => {
  const author = await open(add({ transport, reply: 'form resets' }));
  const next = textOf('two');
  await author.publish(text);
  await until(() => inPage(author.page, (field) => document.querySelector(field).value === '', TITLE), 'the reset');
  await author.publish(next);
  await expect.poll(() => author.site.posts).toMatchObject([text, next]);
});

test.each([
  ['in its address', '/write.php?cid=5', { address: '/posts?cid=5' }],
  ['in a hidden field', '/revise', { extra: { id: '5' } }],
])('an edit that has the post’s id %s is an update, whatever the button reads', async (_, path, form) => {
  const site = add();
  site.routes[`GET ${path.split('?')[0]}`] = () => html(site.pages.editor({ text: site.posts[0], ...form }));
  const author = await open(site);
  await author.publish(text);
  await waitForState(author.page, 'confirmed');

  for (const line of ['A typo less.', 'And another.']) {
    const body = `${text.body} ${line}`;
    await author.visit(path);
    await author.write({ ...text, body });
    await author.press();
    await until(() => author.page.url().endsWith('/p/5'), 'the post');
    expect(site.posts).toMatchObject([{ body }]);
  }
  await author.settle();
  expect(await stage.rows('posts')).toHaveLength(1);
  expect(await stage.rows('attempts')).toHaveLength(1);
});

test('a post that was lost in a 502 page can be sent from there, once its author has said so', async () => {
  const site = add();
  const author = await open(site);
  site.failure = '502 before storing';
  await author.publish(text);
  await sayItIsNotPublished(author);
  await author.settle();

  if ((await guardUi(author.page).buttons()).includes('Back to the editor')) {
    await guardUi(author.page).click('Back to the editor');
    await until(() => author.sees(TITLE), 'the editor');
  }
  if (await author.sees(TITLE)) {
    const isFilled = (field: string) => Boolean(document.querySelector(field).value);
    await until(() => inPage(author.page, isFilled, BODY), 'the text to be back');
    await author.press();
  } else await author.reload();
  await expect.poll(() => site.posts, { timeout: 5_000 }).toMatchObject([text]);
  await author.settle();
  expect(site.posts).toHaveLength(1);
});
