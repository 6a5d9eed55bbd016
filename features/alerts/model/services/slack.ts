import { oneText } from '../text';
import type { Service } from './service';

/** Every mention and every named link starts with `<`. */
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** An incoming webhook. */
export const slack: Service = {
  host: /^hooks\.slack\.com$/,
  path: /^\/services\/\w+\/\w+\/\w+/,
  gapMs: 1_050,

  async request(alert, { address }) {
    const text = oneText(alert, 4_000, { escaped: (character) => ENTITIES[character] ?? character });
    return { url: address, json: { text, mrkdwn: false, unfurl_links: false, unfurl_media: false } };
  },

  /** It answers with one word: `ok`, or an error such as `channel_is_archived`. */
  read({ status, text }) {
    const said = /^\w+$/.exec(text.trim())?.[0];
    if (status >= 300) return { said };
    return said === 'ok' ? {} : { problem: said ? 'refused' : 'unclear', said };
  },
};
