// Ordinary sites that ask for more than one press, and acts that only look like a repeat. All must go through.
import { expect, test } from 'vitest';
import { guardUi, inPage, readState, until, waitForState } from '../harness';
import { html, redirect, withHeaders } from '../simulators/http';
import { type Author, BODY, NEXT, TITLE } from '../sites/author';
import { textOf } from '../sites/description';
import type { OrdinarySite } from '../sites/site';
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

/** Such a page is fetched anew by Back, and so knows nothing of what it has sent. */
function askAtOwnAddress(site: OrdinarySite) {
  const handle = site.handle.bind(site);
  site.routes['GET /step'] = () => withHeaders(html(site.pages.step(text)), { 'cache-control': 'no-store' });
  site.handle = async (request) => {
    const { questions } = site;
    const reply = await handle(request);
    return site.questions > questions ? redirect('/step') : reply;
  };
}

test.each(['504 after storing', undefined] as const)(
  'a wrong password can be corrected, but Back to the sign-in sends the post no more: %s',
  async (failure) => {
    await expectOnePost({ step: 'sign-in', reply: 'notice' }, async (author) => {
      const { site, page } = author;
      askAtOwnAddress(site);
      await author.prepare(text);
      await author.fill({ '[sim=answer]': 'mistyped' });
      await author.press(NEXT);
      const isAskedAgain = () => inPage(page, () => document.querySelector('[sim=answer]').value === '');
      await until(isAskedAgain, 'the sign-in to come again');
      await author.fill({ '[sim=answer]': '4' });
      site.failure = failure;
      await author.press(NEXT);
      await goBackToStep(author);
      await author.insist(text);
    });
  },
);

/** Runs in the page. */
function answerOtherwise(afterMs: number) {
  setTimeout(() => {
    document.querySelector('[name=user]').value = 'alice@blog.example';
    document.querySelector('[sim=answer]').value = '4';
    document.querySelector('[sim=next]').click();
  }, afterMs);
}

async function goBackToStep(author: Author) {
  await until(async () => !(await author.sees(NEXT)), 'the reply');
  await author.settle();
  await author.page.evaluate(() => history.back());
  await until(() => author.sees(NEXT), 'the step from before');
}

test('a step with another answer is stopped while the first has no reply', async () => {
  await expectOnePost({ step: 'sign-in', reply: 'notice' }, async (author) => {
    await author.prepare(text);
    author.site.hold();
    // Chromium lets no driver into a page that waits for a form's reply.
    await author.page.evaluate(`addEventListener('submit', () => (${answerOtherwise})(300), { once: true })`);
    await author.press(NEXT);
    if (author.isGuarded) await expect.poll(stage.actions).toContain('repeat-stopped');
    else await until(() => author.site.publishes === 2, 'the second answer');
    author.site.release();
    await until(() => author.site.posts.length > 0, 'the post');
  });
});

test('after Back, a step with another answer is stopped if the first one’s reply was lost', async () => {
  await expectOnePost({ step: 'sign-in', reply: 'notice' }, async (author) => {
    askAtOwnAddress(author.site);
    await author.prepare(text);
    author.site.failure = '504 after storing';
    await author.press(NEXT);
    await goBackToStep(author);
    await inPage(author.page, answerOtherwise, 0);
    if (author.isGuarded) await expect.poll(stage.actions).toContain('repeat-stopped');
  });
});

test('after Back, a step with another answer goes through if the site has turned down the first', async () => {
  const site = add({ step: 'captcha', reply: 'notice' });
  askAtOwnAddress(site);
  const author = await open(site);
  await author.prepare(text);
  await author.fill({ '[sim=answer]': '5' });
  const route = `POST ${site.description.address}`;
  site.routes[route] = () => html('<p>The code is wrong. Go back and try again.</p>');
  await author.click(NEXT);
  await goBackToStep(author);
  delete site.routes[route];
  await author.fill({ '[sim=answer]': '4' });
  await author.press(NEXT);
  await expect.poll(() => site.posts).toHaveLength(1);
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

test('a form that a service worker has passed on comes back, and its correction goes through', async () => {
  const author = await open(add({ step: 'complaint 422', route: 'service worker' }));
  await author.publish(text);
  await waitForState(author.page, 'confirmed');
  expect(author.site.posts).toMatchObject([text]);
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
