import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { copyShare, sketchOf } from '../../core/sketch';
import { article, LANGUAGES } from '../fixtures/articles';

const share = (draft: string, post: string, siblings: string[] = []) =>
  copyShare(sketchOf(draft), sketchOf(post), siblings.map(sketchOf));

describe.each(LANGUAGES)('%s', (language) => {
  const check = (holds: (seed: number, length: number) => void) =>
    fc.assert(fc.property(fc.nat(1e6), fc.integer({ min: 1_000, max: 30_000 }), holds), { seed: 1, numRuns: 30 });

  test('a copy is known after typos, a cut and a reordering, both ways round', () =>
    check((seed, length) => {
      const text = article(seed, length, language);
      const edited = text.replace(/(.{149})./g, '$1q').slice(length / 10);
      const copy = edited.slice(length / 2) + edited.slice(0, length / 2);
      expect(share(copy, text)).toBeGreaterThan(0.6);
      expect(share(text, copy)).toBe(share(copy, text));
    }));

  test('two articles in one template are different, and so is a quotation', () =>
    check((seed, length) => {
      const [header, footer, one, two] = [0, 1, 2, 3].map((at) => article(seed + at, length, language));
      expect(share(header + one + footer, header + two + footer)).toBeUndefined();
      expect(share(one.slice(length / 2), header + one + footer + two)).toBeUndefined();
    }));
});

test('two earlier posts show a template that is nearly all of the text', () => {
  const [a, b, c] = [1, 2, 3].map((seed) => `${article(10, 2_000)} ${article(seed, 250)} ${article(11, 2_000)}`);
  expect(share(c, a)).toBeDefined();
  expect(share(c, a, [b])).toBeUndefined();
  expect(share(`${a} Thanks.`, a, [b])).toBeDefined();
});

test('Markdown and its rendered text have one sketch', () => {
  const [one, two] = [article(1), article(2)];
  const source = `# Notes\n\n![A chart](/img/chart.png "Chart")\n\n1. **${one}** [the spec](../spec/index.html)\n\n\`\`\`js\n${two}\n\`\`\``;
  expect(sketchOf(source)).toBe(sketchOf(`Notes ${one} the spec ${two}`));
});

test('a short or monotonous body has no sketch, and a long one a small sketch', () => {
  expect([article(1, 150), 'ha'.repeat(5_000), '!?'.repeat(500)].map(sketchOf)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(sketchOf(article(1, 2_000_000)).length).toBeLessThan(2_200);
});
