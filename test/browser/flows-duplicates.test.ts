// Ordinary sites on which a second press makes a second post. Each flow first shows that, without the guard.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, inject, test } from 'vitest';
import { guardUi, readState, until, waitForState } from '../harness';
import { openBrowser } from '../harness/served-browser';
import { Juejin } from '../simulators';
import { html } from '../simulators/http';
import { ARRIVAL_MS, type Author, PUBLISH } from '../sites/author';
import { textOf } from '../sites/description';
import { useSites } from './site-stage';

const juejin = new Juejin();
const { stage, add, open, expectOnePost } = useSites([juejin]);
const text = textOf('one');

/** The second press is a script's, which no overlay keeps from the button. */
const pressTwice =
  (pauseMs: number, sent = text) =>
  async (author: Author) => {
    await author.write(sent);
    await author.press();
    await sleep(pauseMs);
    await author.insist(sent);
  };

test.each([
  ['en', 1, 'JSON'],
  ['en', 2, 'XHR'],
  ['zh', 1, 'form data'],
] as const)(
  'a notice of success that reads like a refusal opens no lock: %s %i',
  async (language, notice, transport) => {
    const sent = textOf('one', language);
    const { page } = await expectOnePost({ transport, reply: 'notice', language, notice }, pressTwice(1_000, sent));
    expect((await readState(page)).state).not.toBe('failed');
    expect(await stage.rows('audit')).not.toContainEqual(expect.objectContaining({ code: 1 }));
  },
);

test.each(['/api/drafts/12/publish', '/research/posts'])('a publish to %s is a publish', async (address) => {
  await expectOnePost({ transport: 'JSON', reply: 'silent', address }, pressTwice(3_000));
});

test('a second press while a picture uploads makes no second post', async () => {
  await expectOnePost({ transport: 'JSON', reply: 'silent', delay: 'upload', delayMs: 4_000 }, pressTwice(2_500));
});

test('a publish that a service worker passes on is sent once', async () => {
  await expectOnePost({ transport: 'JSON', reply: 'silent', route: 'service worker' }, pressTwice(2_500));
});

test('a form that opens a new tab is sent once', async () => {
  await expectOnePost({ transport: 'form in a new tab' }, pressTwice(2_000));
});

test('a publish to a sibling host that is not granted is sent once', async () => {
  await expectOnePost({ transport: 'Request object', reply: 'silent', route: 'sibling host' }, pressTwice(2_000));
});

// After a redirect, Firefox reloads with a GET, so there F5 makes no duplicate to begin with.
test.runIf(inject('browser') === 'chromium')(
  'F5 does not repeat a form that a 307 led to another address, which stored it and answered 502',
  async () => {
    await expectOnePost({ route: '307' }, async (author) => {
      author.site.failure = '502 after storing';
      await author.publish(text);
      await until(() => author.page.url().endsWith('/v2/posts'), 'the error page');
      await author.settle();
      await author.reload();
    });
  },
);

test.for(['502 after storing', 'dropped connection', undefined] as const)(
  'F5 does not repeat a form that a service worker has passed on: %s',
  async (failure, { skip }) => {
    skip(failure === 'dropped connection' && inject('browser') === 'firefox', 'Firefox stays in the editor');
    await expectOnePost({ route: 'service worker', reply: 'post in place' }, async (author) => {
      author.site.failure = failure;
      await author.publish(text);
      await until(async () => !(await author.sees(PUBLISH)), 'the reply');
      await author.settle();
      await author.reload();
    });
  },
);

test.each(['form', 'JSON'] as const)('a press as the page loads is held and judged: %s', async (transport) => {
  const { page } = await expectOnePost({ transport }, async (author) => {
    author.site.description.pressOnLoad = text;
    const load = () => author.visit().catch(() => {});
    await load();
    await until(() => author.page.url().endsWith('/p/5'), 'the first such press to go through');
    if (author.isGuarded) await waitForState(author.page, 'confirmed');
    await load();
  });
  await guardUi(page).waitForText('Your click was stopped');
  expect(await readState(page)).toEqual({ state: 'duplicate', code: 5 });
});

test('a press as the page loads is held where the body is in a frame', async () => {
  const site = add({ transport: 'JSON' });
  const frame = `<iframe srcdoc="<body contenteditable>Written in a frame of its own."></iframe>`;
  site.routes['GET /framed'] = () =>
    html(`<form action="/posts" method="post"><textarea name="body" hidden></textarea>${frame}</form>
      <script>
        const [form] = document.forms;
        onload = () => {
          form.insertAdjacentHTML('afterbegin', '<input name="title" value="${text.title}"><button>Publish</button>');
          form.onsubmit = (event) => {
            event.preventDefault();
            form.elements.body.value = frames[0].document.body.textContent;
            fetch('/posts', { method: 'POST', body: new URLSearchParams(new FormData(form)) });
          };
          form.querySelector('button').click();
        };
      </script>`);
  const author = await open(site, '/framed');
  await expect.poll(() => stage.rows('attempts')).toMatchObject([{ title: text.title, state: 'confirmed' }]);
  await author.visit('/framed');
  await guardUi(author.page).waitForText('Your click was stopped');
  expect(site.posts).toMatchObject([{ body: 'Written in a frame of its own.' }]);
});

/** Runs in the background. */
function fillDisk({ IDBObjectStore: { prototype }, DOMException }) {
  prototype.kept = { add: prototype.add, put: prototype.put };
  prototype.add = prototype.put = () => {
    throw new DOMException('The quota has been exceeded.', 'QuotaExceededError');
  };
}
const freeDisk = ({ IDBObjectStore: { prototype } }) => void Object.assign(prototype, prototype.kept);

test('a press on a full disk is held with the reason, or its post is remembered once there is room', async ({
  onTestFinished,
}) => {
  onTestFinished(() => stage.session.inBackground(freeDisk));
  await expectOnePost({}, async (author) => {
    await author.write(text);
    await stage.session.inBackground(fillDisk);
    await author.click();
    const isHeld = async () => (await guardUi(author.page).text()).includes('disk is full');
    await until(async () => author.site.posts.length > 0 || isHeld(), 'the post, or the reason why not');
    await author.settle();
    expect(await stage.rows('attempts'), 'rows written to a full disk').toEqual([]);
    await stage.session.inBackground(freeDisk);

    const again = await open(author.site);
    await again.write(text);
    await again.click();
    await again.settle();
  });
});

test('a saved draft that reopens with a published title is a duplicate', async () => {
  const { page } = await expectOnePost({ autosave: true }, async (author) => {
    const { site } = author;
    await author.publish(text);
    await until(() => author.page.url().endsWith('/p/5'), 'the post');
    if (author.isGuarded) await waitForState(author.page, 'confirmed');
    await author.visit();
    const { body } = textOf('another');
    await author.write({ ...text, body });
    const draft = await until(() => site.drafts.find((each) => each.body === body), 'the draft to be saved');
    await author.visit(`/write?draft=${draft.id}`);
    await author.click();
  });
  expect(await waitForState(page, 'duplicate')).toEqual({ state: 'duplicate', code: 5 });
});

async function loseThenPressThrice(site: Juejin, session, afterLoss = async (_page) => {}) {
  await site.setFaults({ publish: '502-before-store' });
  const page = await session.newPage();
  await site.open(page);
  await site.fill(page, text);
  await site.prepare(page);
  const draft = await page.evaluate(() => location.href);
  await site.click(page);
  await until(() => site.publishRequests === 1, 'the lost request');
  await afterLoss(page);

  await site.setFaults({ silent: true });
  await page.goto(draft);
  await site.fill(page, { body: `${text.body} One more line.` });
  await site.prepare(page);
  for (let press = 0; press < 3; press++) await site.scriptClick(page).then(() => sleep(ARRIVAL_MS));
}

test('a draft that was mistakenly called published is still guarded', async ({ onTestFinished }) => {
  // A built-in platform is always granted, so this takes a browser without the extension.
  const unguarded = new Juejin();
  const bare = await openBrowser(inject('browser'), [unguarded], { extensionDir: false });
  onTestFinished(bare.close);
  await loseThenPressThrice(unguarded, bare.session);
  await expect.poll(() => unguarded.posts()).toHaveLength(3);

  await loseThenPressThrice(juejin, stage.session, async (page) => {
    await guardUi(page).waitForText(/The page said.*It is published.*Put it back/s);
    await guardUi(page).click('It is published');
    await guardUi(page).click('Yes, I saw it there');
    await waitForState(page, 'confirmed');
  });
  expect((await juejin.posts()).length).toBeLessThanOrEqual(1);
});

test('two forms on one page are guarded apart, with both results open at once', async () => {
  const forms = { 'main >': textOf('upper'), section: textOf('lower') };
  const description = { transport: 'JSON', reply: 'silent', secondAddress: '/notes' } as const;
  for (const granted of [false, true]) {
    const author = await open(add(description, { granted }));
    const button = (form: string) => `${form} form [sim=publish]`;
    author.site.hold();
    for (const [form, sent] of Object.entries(forms)) {
      await author.write(sent, `${form} form`);
      await author.press(button(form));
    }
    for (const form of Object.keys(forms)) await author.page.$eval(button(form), (control) => control.click());
    await author.settle();
    author.site.release();
    await expect.poll(() => author.site.posts).toHaveLength(granted ? 2 : 4);
  }
  const attempts = await stage.rows('attempts');
  expect(attempts.map(({ title }) => title).sort()).toEqual([forms.section.title, forms['main >'].title]);
});
