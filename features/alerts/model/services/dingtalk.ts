import { signature } from '../signature';
import { bytesOf, oneText, withoutMentions } from '../text';
import { byCode, type Service, TWENTY_A_MINUTE_MS } from './service';

/** Busy, and too fast. A bot that was too fast is shut out for ten minutes. */
const WAITS = { [-1]: 0, 410100: 600_000 };

/** A group's custom robot. */
export const dingtalk: Service = {
  host: /^oapi\.dingtalk\.com$/,
  path: /^\/robot\/send\?(?:.*&)?access_token=[^&]/,
  asks: 'secret',
  gapMs: TWENTY_A_MINUTE_MS,

  async request(alert, { address, secret }, now) {
    const url = new URL(address);
    if (secret) {
      url.searchParams.set('timestamp', String(now));
      url.searchParams.set('sign', await signature(secret, `${now}\n${secret}`));
    }
    const content = oneText(alert, 4_000, { escaped: withoutMentions, sizeOf: bytesOf });
    return { url: url.href, json: { msgtype: 'text', text: { content }, at: { isAtAll: false } } };
  },

  read: (reply) => byCode(reply, reply.json.errcode, reply.json.errmsg, WAITS),
};
