import { bytesOf, oneText, withoutMentions } from '../text';
import { byCode, type Service, TWENTY_A_MINUTE_MS } from './service';

/** Busy, and too fast. */
const WAITS = { [-1]: 0, 45009: 60_000 };

/** A group's robot. It signs nothing: the key in its address is all. */
export const wecom: Service = {
  host: /^qyapi\.weixin\.qq\.com$/,
  path: /^\/cgi-bin\/webhook\/send\?(?:.*&)?key=[^&]/,
  gapMs: TWENTY_A_MINUTE_MS,

  async request(alert, { address }) {
    // Even a plain text reads `<@name>` as a mention.
    const content = oneText(alert, 2_048, { escaped: withoutMentions, sizeOf: bytesOf });
    return { url: address, json: { msgtype: 'text', text: { content } } };
  },

  read: (reply) => byCode(reply, reply.json.errcode, reply.json.errmsg, WAITS),
};
