import type { Alert, Level } from '../../../core/alert';

const COLOURS: Record<Level, number> = { ok: 0x15803d, warn: 0xb45309, error: 0xb91c1c };
/** Discord's limits for an embed's title, description and link. Together they stay under its 6,000. */
const LIMITS = { title: 256, description: 4_096, url: 2_048 };

/** Discord drops a backslash before any punctuation. The colon keeps a title from becoming a link or an emoji. */
const escaped = (character: string): string => character.replace(/[\\*_~`|<>[\]#@:+.-]/, '\\$&');

/** Never cuts between a backslash and its character, or inside a surrogate pair. */
function plainText(text: string, limit: number): string {
  let result = '';
  for (const character of text.trim()) {
    const piece = escaped(character);
    if (result.length + piece.length >= limit) return `${result}…`;
    result += piece;
  }
  return result;
}

/** A link to one of the extension's own pages means nothing outside this browser. */
function webUrl(url = ''): string | undefined {
  const href = /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : undefined;
  return href && href.length <= LIMITS.url ? href : undefined;
}

export function discordPayload({ level, heading, text, url }: Alert, raisedAt: number): object {
  const embed = {
    title: plainText(heading, LIMITS.title) || undefined,
    description: plainText(text, LIMITS.description) || undefined,
    url: webUrl(url),
    color: COLOURS[level],
    timestamp: new Date(raisedAt).toISOString(),
  };
  return { embeds: [embed], allowed_mentions: { parse: [] } };
}

/** Slack and its like read a field called `text` as markup that can ping, so none has that name. */
export function jsonPayload({ key, level, heading, text, url }: Alert, raisedAt: number): object {
  return { source: 'publish-once', key, level, heading, detail: text, url: webUrl(url), at: new Date(raisedAt) };
}
