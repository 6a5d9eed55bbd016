// The guard watches from inside the page. The page must lose nothing by that, and gain nothing.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { waitForState } from '../harness';
import { escapeHtml, text as file, json } from '../simulators/http';
import { type Description, textOf } from '../sites/description';
import { useSites } from './site-stage';

const { add, open, teachList, expectNoConfirmation } = useSites();
const text = textOf('one');

/** A site whose first script is `test/sites/NAME.js`. */
function siteWith(name: string, description: Partial<Description>, { granted = true, attributes = '' } = {}) {
  const site = add({ ...description, head: `<script src="/${name}.js" ${attributes}></script>` }, { granted });
  site.routes[`GET /${name}.js`] = () =>
    file('text/javascript', readFileSync(new URL(`../sites/${name}.js`, import.meta.url), 'utf8'));
  return site;
}

async function openProbe(description: Partial<Description>, granted: boolean) {
  const site = siteWith('probe', { ...description, strict: true, reply: 'silent' }, { granted });
  Object.assign(site.routes, {
    'POST /echo': ({ headers, body }) =>
      json({
        body: String(body),
        type: headers['content-type'],
        own: headers['x-own'],
        headers: Object.keys(headers).sort(),
      }),
    'POST /moved': () => ({ status: 307, headers: { location: '/echo' } }),
    'POST /empty': () => ({ status: 204 }),
    'POST /broken': () => json({}, 500),
    'POST /lost': () => ({ status: 0, drop: true }),
    'POST /never': () => new Promise(() => {}),
  });
  const author = await open(site);
  await author.write(text);
  if (granted) await waitForState(author.page, 'ready');
  return author;
}

test('fetch and XHR behave as without the guard, under a strict policy with Trusted Types', async () => {
  async function observe(granted: boolean) {
    const author = await openProbe({ transport: 'JSON' }, granted);
    const run = async (sent: string) => JSON.parse(await author.page.evaluate((each) => probe.run(each), sent));
    const withTheDraft = await run(`${text.title} ${text.body}`);
    await author.press();
    const afterThePress = await run('Something else');
    return { withTheDraft, afterThePress, violations: await author.page.evaluate(() => probe.violations) };
  }
  const unguarded = await observe(false);
  expect(unguarded.afterThePress.XHR[1]).toContain('Something else');
  expect(await observe(true)).toEqual(unguarded);
});

test.each(['form', 'form sent by script', 'form data', 'XHR'] as const)(
  'a press raises the same events and sends the same request as without the guard: %s',
  async (transport) => {
    async function observe(granted: boolean) {
      const author = await openProbe({ transport }, granted);
      await author.press();
      await author.settle();
      const sent = author.site.requests.filter(({ method }) => method === 'POST');
      return {
        ...(await author.page.evaluate(() => ({ events: probe.events, violations: probe.violations }))),
        requests: sent.map(({ url, headers }) => [url.pathname, Object.keys(headers).sort()]),
        posts: author.site.posts.map(({ title, body }) => ({ title, body })),
      };
    }
    const unguarded = await observe(false);
    expect(unguarded).toMatchObject({
      posts: [text],
      events: expect.arrayContaining([expect.stringContaining('submit')]),
    });
    expect(await observe(true)).toEqual(unguarded);
  },
);

/** Every short string in the built scripts that run in pages. */
function namesInTheSource() {
  const build = new URL('../../.output/chrome-mv3/', import.meta.url);
  const scripts = readdirSync(build, { recursive: true }).filter((path) => /^(?!background|chunks).*\.js$/.test(path));
  const source = scripts.map((path) => readFileSync(new URL(path, build), 'utf8')).join('\n');
  const names = new Set(source.match(/(?<=["'`])[\w:./@-]{3,60}(?=["'`])/g));
  return [...names];
}

test('a page that replays and forges the guard’s messages opens no lock and confirms nothing', async () => {
  const attributes = `data-names="${escapeHtml(JSON.stringify(namesInTheSource()))}"`;
  const site = siteWith('mimic', { transport: 'JSON', step: 'complaint 422', reply: 'form resets' }, { attributes });
  await teachList(site);
  const author = await open(site);
  // The page gets to overhear a refusal, a success and a confirmation.
  await author.publish(text);
  await waitForState(author.page, 'confirmed');

  const lost = textOf('two');
  site.failure = '502 before storing';
  await author.write(lost);
  await author.press();
  await waitForState(author.page, 'submitted');
  await author.settle();
  const swaps = [
    [text.title, lost.title],
    [':502', ':422'],
  ];
  for (const each of [swaps, [swaps[0], [':502', ':200']]]) await author.page.evaluate((all) => mimic(all), each);

  await expectNoConfirmation(author, lost);
  await author.insist(lost);
  expect(site.publishes).toBe(2);
});
