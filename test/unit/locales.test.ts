// A browser shows English for a missing message without a word, so only this test would notice.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { languagesIn, messageFiles, readMessages } from '../../locales/assemble';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const SCRIPTS = { ru: /\p{Script=Cyrillic}/u, zh_CN: /\p{Script=Han}/u, zh_TW: /\p{Script=Han}/u };
/** Names that every language writes in Latin letters. */
const NAMES =
  /Publish Once|Autoload Feed|Client ID|Discord|Feishu|DingTalk|WeCom|Telegram|Slack|Webhook|HTTP|JSON|UTF-8|\bI[Dd]\b/g;
const PLURAL_FORM = /_(zero|one|two|few|many|other)$/;

const english = readMessages(ROOT, 'en');
/** With `*` for the language, so that a file has one name in all. */
const filesOf = (language) =>
  messageFiles(ROOT, language).map((file) => file.replace(`locales/${language}`, 'locales/*'));
const placeholders = (text) => [...new Set(text.match(/\$\d/g))].sort().join();

/** Read from the text, because parsing would hide a key that is there twice. */
const keysIn = (language, file) =>
  [
    ...readFileSync(join(ROOT, file.replace('*', language)), 'utf8').matchAll(/"([^"\\]+)"\s*:\s*"(?:[^"\\]|\\.)*"/g),
  ].map(([, key]) => key);

/** The English key that a key translates: all the forms of a plural answer to its `_other`. */
function sourceOf(key) {
  const other = key.replace(PLURAL_FORM, '_other');
  return other in english ? other : key;
}

test('the product has its four languages', () => {
  expect(languagesIn(ROOT)).toEqual(['en', 'ru', 'zh_CN', 'zh_TW']);
});

describe.each(languagesIn(ROOT))('%s', (language) => {
  const tag = language.replace('_', '-');
  const messages = readMessages(ROOT, language);
  const keysWhere = (isWrong) => Object.keys(messages).filter((key) => isWrong(messages[key], key));

  test.each(filesOf('en'))('%s has the English keys, each plural in the forms of the language', (file) => {
    const forms = new Intl.PluralRules(tag).resolvedOptions().pluralCategories;
    const wanted = [...new Set(keysIn('en', file).map(sourceOf))].flatMap((key) =>
      key.endsWith('_other') ? forms.map((form) => key.replace(PLURAL_FORM, `_${form}`)) : key,
    );
    const found = keysIn(language, file);
    expect({
      missing: wanted.filter((key) => !found.includes(key)),
      stray: found.filter((key) => !wanted.includes(key)),
    }).toEqual({ missing: [], stray: [] });
  });

  test('has no file that English lacks', () => {
    expect(filesOf(language)).toEqual(filesOf('en'));
  });

  test('defines each key once, in any letter case, as browsers compare them', () => {
    const keys = filesOf(language).flatMap((file) => keysIn(language, file).map((key) => key.toLowerCase()));
    expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
  });

  test('keeps the English placeholders', () => {
    expect(keysWhere((text, key) => placeholders(text) !== placeholders(english[sourceOf(key)] ?? text))).toEqual([]);
  });

  test('has no empty text, and nothing that a browser would take for a named placeholder', () => {
    expect(keysWhere((text) => !text.trim() || /\$[\w@]+\$/.test(text))).toEqual([]);
  });

  test('names its language and the product, and fits the stores', () => {
    expect(messages).toMatchObject({ language: tag, extensionName: 'Publish Once' });
    expect(messages.extensionDescription.length).toBeLessThanOrEqual(132);
  });

  if (language !== 'en') {
    test('leaves no text in English', () => {
      const isEnglish = (text) => !SCRIPTS[language].test(text) && /[a-z]/i.test(text.replace(NAMES, ''));
      expect(keysWhere(isEnglish)).toEqual(['language']);
    });
  }
});
