// `npm run bench:copies [-- --browser firefox]`: a verdict on a long body, and the Duplicates section, as the history grows.
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { article } from '../fixtures/articles';
import { type BrowserName, launch } from '../harness/browser';
import { callSource } from '../harness/in-page';
import { startServer } from '../harness/server';
import { Juejin } from '../simulators';
import { openEditor } from './editor';

const { values } = parseArgs({
  options: {
    browser: { type: 'string', default: 'chromium' },
    posts: { type: 'string', default: '1000,10000,100000' },
  },
});
const BATCH = 1_000;
const LONG = article(-2, 50_000).replace(/(.{100})/g, '$1\n');

const contents = `export { toPost, pieceKey } from './core/identity'; export { sketchOf } from './core/sketch';
  export { indexKeysOf } from './history/bodies/anchors'; export { db } from './runtime/database';
  export { article } from './test/fixtures/articles';`;

/** Runs in a page of the extension. One post in fifty is a copy of the one before it, and the first has the long body. */
async function addPosts(from: number, to: number, long: string) {
  const { toPost, pieceKey, sketchOf, indexKeysOf, db, article: write } = globalThis.product;
  const origin = { platform: 'juejin', account: '', source: 'platform', now: Date.now() + 3_600_000 };
  const [posts, sketches] = [[], []];
  for (let at = from; at < to; at++) {
    const piece = at % 50 === 49 ? at - 1 : at;
    const post = toPost({ id: `p${at}`, title: `Post ${at}`, url: '', state: 'live' }, origin);
    const sketch = sketchOf(at === 0 ? long : write(piece, 600));
    posts.push({ ...post, keys: [...post.keys, pieceKey(String(piece))] });
    sketches.push({ platform: 'juejin', id: post.id, sketch, anchors: indexKeysOf(sketch, 'juejin') });
  }
  await Promise.all([db.posts.bulkPut(posts), db.sketches.bulkPut(sketches)]);
}

/** Runs in the editor: from a change of the body to the state on the root element, which a click's start asks for. */
async function timeVerdicts(selectors, texts: string[]) {
  const root = document.documentElement;
  const times = [];
  for (let round = 1; round <= 30; round++) {
    document.querySelector(selectors.body).textContent = texts[round % 2];
    root.getBoundingClientRect();
    await new Promise((resolve) => setTimeout(resolve, 30));
    const start = performance.now();
    const title = document.querySelector(selectors.title);
    Object.assign(title, { value: `Draft ${round}` }).dispatchEvent(new Event('input', { bubbles: true }));
    while (root.dataset.publishOnce !== (round % 2 ? 'duplicate' : 'ready'))
      await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

const whenGrouped = () =>
  new Promise((resolve) => {
    const look = () => (document.querySelector('.copy') ? resolve(performance.now()) : setTimeout(look, 2));
    look();
  });

const juejin = new Juejin();
const server = await startServer([juejin]);
const session = await launch(values.browser as BrowserName, { port: server.port });
const { outputFiles } = await build({
  stdin: { contents, resolveDir: '.' },
  bundle: true,
  globalName: 'product',
  write: false,
});
let stored = 0;
for (const size of values.posts.split(',').map(Number)) {
  const filler = await session.openExtensionPage('manifest.json');
  await filler.evaluate(`${outputFiles[0].text}; globalThis.product = product; true`);
  for (; stored < size; stored += BATCH)
    await filler.evaluate(callSource(addPosts, [stored, stored + BATCH, stored ? '' : LONG]));
  const editor = await openEditor(session, juejin, 'Draft', true, 'Start');
  const texts = [article(-3, 50_000), LONG.slice(2_000)];
  const verdict = await editor.evaluate(callSource(timeVerdicts, [juejin.selectors, texts]));
  const opens: number[] = [];
  for (let open = 0; open < 2; open++) {
    const page = await session.openExtensionPage('options.html#duplicates');
    opens.push(Math.round((await page.evaluate(callSource(whenGrouped, []))) as number));
    await page.close();
  }
  console.log(`${size} posts: verdict ${Number(verdict).toFixed(1)} ms; groups ${opens[0]} ms, then ${opens[1]} ms`);
}
await Promise.all([session.close(), server.close()]);
