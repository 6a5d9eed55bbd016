import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isSameTitle, titleKey } from '@/core/title';

const seeded = { seed: 2027, numRuns: 500 };

describe('the same title', () => {
  test.each([
    ['width', 'Ｒｕｓｔ所有权（二）：借用？', 'Rust所有权(二):借用?'],
    ['half-width kana', 'ﾃﾞｰﾀﾍﾞｰｽ入門', 'データベース入門'],
    ['spaces', ' 第\u30007\u00a0天：部署\n', '第7天：部署'],
    ['invisible characters', '缓\u2060存\u200d失效\u202c', '缓存失效'],
    ['case', 'ЁЛКА ΟΔΟΣ Maß', 'ёлка οδος MASS'],
    ['composition', 'Ча\u0438\u0306 cafe\u0301', 'Чай café'],
    ['added emoji', '周末去哪儿', '🇯🇵周末👍🏽去哪儿❤️'],
    ['quotes', '说 "好" 的 \'人\'', '说「好」的 ‘人’'],
    ['guillemets', 'Диван "Уют"', 'Диван «Уют»'],
    ['dashes', 'A --- B -- C - D', 'A — B – C − D'],
    ['a Chinese dash', '缓存--上', '缓存——上'],
    ['ellipses', '等等...然后', '等等……然后'],
    ['entities, escaped twice', 'R&D <b>', 'R&amp;amp;D &#x3c;b&gt;'],
    ['a multiplication sign', 'A 3x4 grid', 'A 3×4 grid'],
    ['only symbols', '❤️?!', '❤ ？！'],
  ])('%s', (_kind, draft, published) => {
    expect(isSameTitle(draft, published)).toBe(true);
    expect(isSameTitle(published, draft)).toBe(true);
  });
});

describe('different titles', () => {
  test.each([
    ['Day 1 2 个技巧', 'Day 12 个技巧'],
    ['v2.0 发布', 'v20 发布'],
    ['F# 入门', 'F 入门'],
    ['i++ 与 ++i', 'i+ 与 +i'],
    ['第 3️⃣ 期', '第 4️⃣ 期'],
    ['第 🔟 期', '第 期'],
    ['все', 'всё'],
    ['kır', 'kir'],
    ['🍎', '🍊'],
    ['🍎!', '🍊!'],
    ['a&copy=1', 'a©=1'],
    ['', ''],
    [' \u200b', '\u3000'],
  ])('%j and %j', (draft, published) => expect(isSameTitle(draft, published)).toBe(false));
});

describe('a cut title', () => {
  const long = '一次线上事故的完整复盘以及我们从中学到的东西';

  test('matches at the limit, and only there', () => {
    expect(isSameTitle(long, long.slice(0, 12), 12)).toBe(true);
    expect(isSameTitle(long, long.slice(0, 11), 12)).toBe(false);
    expect(isSameTitle(long, long.slice(0, 13), 12)).toBe(false);
    expect(isSameTitle(long, long.slice(0, 12))).toBe(false);
  });

  test('matches whether the platform counts units or code points, and trims the cut', () => {
    expect(isSameTitle('𠮷野家の新しいメニュー', '𠮷野家の新', 5)).toBe(true);
    expect(isSameTitle('𠮷野家の新しいメニュー', '𠮷野家の', 5)).toBe(true);
    expect(isSameTitle('Why we left the cloud', 'Why we left', 12)).toBe(true);
  });

  test('matches before an ellipsis with enough left', () => {
    expect(isSameTitle(long, `${long.slice(0, 10)}…`)).toBe(true);
    expect(isSameTitle('Why we left the cloud for good', 'Why we left the cloud f...')).toBe(true);
    expect(isSameTitle(long, `${long.slice(0, 4)}…`)).toBe(false);
  });

  test('is not seen in an ellipsis that the author typed', () => {
    expect(isSameTitle('And then the server answered… part two', 'And then the server answered…')).toBe(false);
  });
});

describe('properties', () => {
  const title = fc
    .string({ unit: fc.constantFrom(...'abcXYZ缓存设计ПриветßЙ0123+#.'), minLength: 1 })
    .map((text) => `题${text}`);

  test('a key is its own key', () => {
    fc.assert(
      fc.property(title, (text) => titleKey(titleKey(text)) === titleKey(text)),
      seeded,
    );
  });

  test('what platforms do to a title never changes its key', () => {
    const changes = [
      (text) => text.toUpperCase(),
      (text) => text.normalize('NFD'),
      (text) => `🔥 ${text} ✨`,
      (text) => [...text].join('\u200b'),
      (text) => text.replace(/[!-~]/g, (ascii) => String.fromCharCode(ascii.charCodeAt(0) + 0xfee0)),
      (text) => [...text].map((character) => `&#${character.codePointAt(0)};`).join(''),
    ];
    fc.assert(
      fc.property(title, fc.subarray(changes), (text, applied) =>
        isSameTitle(
          text,
          applied.reduce((changed, change) => change(changed), text),
        ),
      ),
      seeded,
    );
  });

  test('another number makes another title', () => {
    fc.assert(
      fc.property(
        title,
        fc.nat(999),
        fc.nat(999),
        (text, a, b) => isSameTitle(`${text} 第${a}`, `${text} 第${b}`, 80) === (a === b),
      ),
      seeded,
    );
  });
});
