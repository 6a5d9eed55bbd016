import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Each language's folder holds one flat file for each part of the product. */
export function readMessages(folder: string, language: string): Record<string, string> {
  const files = readdirSync(join(folder, language)).map((name) => join(folder, language, name));
  return Object.assign({}, ...files.map((file) => JSON.parse(readFileSync(file, 'utf8'))));
}

export function languagesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
}

/** The `_locales` files that browsers read. */
export function localeFiles(folder: string): { relativeDest: string; contents: string }[] {
  return languagesIn(folder).map((language) => {
    const messages = Object.entries(readMessages(folder, language)).map(([key, message]) => [key, { message }]);
    return {
      relativeDest: `_locales/${language}/messages.json`,
      contents: JSON.stringify(Object.fromEntries(messages)),
    };
  });
}
