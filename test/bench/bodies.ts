// `npm run bench:bodies -- FOLDER…`: how well sketches tell copies from other articles. Each folder holds Markdown files.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { copyShare, sketchOf } from '../../core/sketch';
import { bestCandidates, indexKeysOf, soughtAnchorsOf } from '../../history/bodies/anchors';
import { proseOf } from '../../platforms/support/html';

let seed = 1;
const random = (below: number) => {
  seed = (seed * 48_271) % 2_147_483_647;
  return Math.floor((seed / 2_147_483_647) * below);
};

const render = (source: string) => proseOf(marked.parse(source, { async: false }));

function mistyped(text: string) {
  const letters = text.match(/\p{L}/gu);
  return text.replace(/\p{L}/gu, (letter) => (random(100) === 0 ? letters[random(letters.length)] : letter));
}

function cut(text: string, share: number) {
  const length = Math.floor(text.length * share);
  const at = random(text.length - length);
  return text.slice(0, at) + text.slice(at + length);
}

const swapped = (text: string) => text.slice(text.length >> 1) + text.slice(0, text.length >> 1);

const shuffled = (source: string) =>
  source
    .split(/\n(?=#)/)
    .map((section) => [random(1_000), section] as const)
    .sort(([a], [b]) => a - b)
    .map(([, section]) => section)
    .join('\n');

const COPIES: Record<string, (source: string, text: string) => string> = {
  'Markdown for rendered text': (source) => source,
  '1% of letters changed': (_, text) => mistyped(text),
  'a tenth cut': (_, text) => cut(text, 0.1),
  'a third cut': (_, text) => cut(text, 1 / 3),
  'sections shuffled': (source) => render(shuffled(source)),
  'changed, a tenth cut, halves swapped': (_, text) => swapped(cut(mistyped(text), 0.1)),
};

/** The history's own lookup, with a map in place of the database's index. */
class Account {
  sketches: string[] = [];
  #index = new Map<number, number[]>();

  add(sketch: string) {
    for (const key of indexKeysOf(sketch, 'blog'))
      if (!this.#index.get(key)?.push(this.sketches.length)) this.#index.set(key, [this.sketches.length]);
    this.sketches.push(sketch);
  }

  copied(sketch?: string): number | undefined {
    if (!sketch) return undefined;
    const found = soughtAnchorsOf(sketch, 'blog').map(([key]) => this.#index.get(key)?.slice(0, 8) ?? []);
    const candidates = bestCandidates(found);
    const siblingsOf = (id: number) => candidates.filter((other) => other !== id).map((other) => this.sketches[other]);
    return candidates.find((id) => copyShare(sketch, this.sketches[id], siblingsOf(id)));
  }
}

/** Publishes the articles one after another. Gives the pairs that were taken for copies. */
function publish(texts: string[], account = new Account()) {
  return texts.flatMap((text, at) => {
    const sketch = sketchOf(text);
    const copied = account.copied(sketch);
    account.add(sketch);
    return copied === undefined ? [] : [[at, copied]];
  });
}

for (const folder of process.argv.slice(2)) {
  const articles = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .sort()
    .map((name) => ({ name, source: readFileSync(join(folder, name), 'utf8').replace(/^\+\+\+.*?\+\+\+/s, '') }))
    .map((article) => ({ ...article, text: render(article.source) }))
    .filter(({ text }) => text.replace(/\P{L}/gu, '').length >= 500 && sketchOf(text));
  const account = new Account();
  const pairs = publish(
    articles.map(({ text }) => text),
    account,
  );
  console.log(`\n${folder}: ${articles.length} articles, ${pairs.length} taken for copies of an earlier one`);
  for (const [a, b] of pairs) {
    const share = copyShare(account.sketches[a], account.sketches[b]);
    console.log(`  ${share.toFixed(2)} ${articles[a].name} ${articles[b].name}`);
  }

  for (const [name, copy] of Object.entries(COPIES)) {
    const stopped = articles.filter(({ source, text }) => account.copied(sketchOf(copy(source, text))) !== undefined);
    console.log(`${name}: ${((100 * stopped.length) / articles.length).toFixed(1)}% stopped`);
  }

  const distinct = articles.filter(({ text }, at) => text.length > 3_000 && !pairs.flat().includes(at));
  const [{ text: template }, ...rest] = distinct.sort((a, b) => b.text.length - a.text.length);
  // Some articles share a paragraph, and some stretches are all addresses.
  const stretches = rest.map(({ text }) => text.slice(2_000, 2_500)).filter(sketchOf);
  const repeated = publish(stretches).map(([at]) => at);
  const passages = stretches.filter((_, at) => !repeated.includes(at));
  for (const share of [0.5, 0.8, 0.9, 0.95]) {
    const half = Math.round((500 * share) / (1 - share) / 2);
    const framed = passages.map((own) => template.slice(0, half) + own + template.slice(-half));
    const wrong = publish(framed).length;
    const alone = framed.slice(1).filter((text, at) => publish([framed[at], text]).length > 0).length;
    console.log(`template of ${share * 100}%: ${wrong} of ${framed.length} stopped; after one post only, ${alone}`);
  }
}
