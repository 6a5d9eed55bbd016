import type { Level } from '../../../../core/alert';
import { fitted, webUrl } from '../text';
import type { Service } from './service';

const COLOURS: Record<Level, number> = { ok: 0x15803d, warn: 0xb45309, error: 0xb91c1c };

/** Discord drops a backslash before any punctuation. The colon keeps a title from becoming a link or an emoji. */
const escaped = (character: string): string => character.replace(/[\\*_~`|<>[\]#@:+.-]/, '\\$&');

export const discord: Service = {
  host: /^(?:(?:ptb|canary)\.)?discord(?:app)?\.com$/,
  path: /^\/api\/(?:v\d+\/)?webhooks\/\d+\/[\w-]+\/?(?:\?|$)/,

  async request({ level, heading, text, url: link, raisedAt }, { address }) {
    const url = new URL(address);
    // Without it Discord answers success even for a message that it did not save.
    url.searchParams.set('wait', 'true');
    const embed = {
      title: fitted(heading, 256, { escaped }) || undefined,
      description: fitted(text, 4_096, { escaped }) || undefined,
      url: webUrl(link),
      color: COLOURS[level],
      timestamp: new Date(raisedAt).toISOString(),
    };
    return { url: url.href, json: { embeds: [embed], allowed_mentions: { parse: [] } } };
  },

  /** It gives seconds in the body of a 429, and warns in a header when the next request would get one. */
  read({ status, headers, json }) {
    const isSpent = status < 300 && headers.get('x-ratelimit-remaining') === '0';
    const seconds = Number(isSpent ? headers.get('x-ratelimit-reset-after') : json.retry_after);
    return seconds > 0 ? { waitMs: seconds * 1_000 } : {};
  },
};
