import type { Alert } from '../../../core/alert';

const MAX_URL_LENGTH = 2_048;

interface Spelling {
  /** How a character is written so that the service takes it for text. */
  escaped?(character: string): string;
  /** What the service counts. UTF-16 units unless it says otherwise. */
  sizeOf?(piece: string): number;
}

/** Never cuts inside an escape or a surrogate pair. */
export function fitted(
  text: string,
  limit: number,
  { escaped = (character) => character, sizeOf = ({ length }) => length }: Spelling = {},
): string {
  let [result, size] = ['', sizeOf('…')];
  for (const character of text.trim()) {
    const piece = escaped(character);
    size += sizeOf(piece);
    if (size > limit) return `${result}…`;
    result += piece;
  }
  return result;
}

export const bytesOf = (text: string): number => new TextEncoder().encode(text).length;

/** For a service with no escapes: an invisible space keeps `@name` and `<tag>` from being read as such. */
export const withoutMentions = (character: string): string => character.replace(/[@<]/, '$&\u200b');

/** A link to one of the extension's own pages means nothing outside this browser. */
export function webUrl(url = ''): string | undefined {
  const href = /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : undefined;
  return href && href.length <= MAX_URL_LENGTH ? href : undefined;
}

/** Starts with our name, so that a bot which demands a keyword can be given that one. */
export const headline = ({ heading }: Alert): string => `Publish Once · ${heading}`;

/** The whole alert as one text. Its link is neither escaped nor cut, and is left out if it would take half. */
export function oneText(alert: Alert, limit: number, spelling: Spelling): string {
  const url = webUrl(alert.url);
  const link = url && url.length < limit / 2 ? `\n${url}` : '';
  return fitted(`${headline(alert)}\n${alert.text}`, limit - link.length, spelling) + link;
}
