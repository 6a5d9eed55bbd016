/* The module of `@wxt-dev/i18n` wants one file a language. Ours are one a part, so they are joined for its build tools. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateChromeMessagesText, generateTypeText, parseMessagesObject } from '@wxt-dev/i18n/build';
import { FEATURES } from '../features/index';

export function languagesIn(root: string): string[] {
  return readdirSync(join(root, 'locales'), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );
}

/** The paths of a language's files, from the project's root. */
export function messageFiles(root: string, language: string): string[] {
  return [
    ...readdirSync(join(root, 'locales', language)).map((name) => `locales/${language}/${name}`),
    ...FEATURES.map((name) => `features/${name}/locales/${language}.json`).filter((file) =>
      existsSync(join(root, file)),
    ),
  ];
}

export function readMessages(root: string, language: string): Record<string, string> {
  const texts = messageFiles(root, language).map((file) => readFileSync(join(root, file), 'utf8'));
  return Object.assign({}, ...texts.map((text) => JSON.parse(text)));
}

/** The `_locales` files that browsers read. */
export function localeFiles(root: string): { relativeDest: string; contents: string }[] {
  return languagesIn(root).map((language) => ({
    relativeDest: `_locales/${language}/messages.json`,
    contents: generateChromeMessagesText(parseMessagesObject(readMessages(root, language))),
  }));
}

/** The type of the keys, which is how `t` learns of a feature's messages without importing them. */
export function messageTypes(root: string): { path: string; text: string } {
  return { path: 'i18n/structure.d.ts', text: generateTypeText(parseMessagesObject(readMessages(root, 'en'))) };
}
