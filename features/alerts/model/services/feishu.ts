import { signature } from '../signature';
import { fitted, headline, webUrl } from '../text';
import { byCode, type Service } from './service';

/** Both mean too many requests. The first also comes on the hour and the half hour, when Feishu itself is busy. */
const WAITS = { 11232: 60_000, 99991400: 60_000 };

/** A group's custom bot, on Feishu or on Lark. */
export const feishu: Service = {
  host: /^open\.(?:feishu\.cn|larksuite\.com)$/,
  path: /^\/open-apis\/bot\/v2\/hook\/[\w-]+/,
  asks: 'secret',
  // 100 a minute.
  gapMs: 650,

  async request(alert, { address, secret }, now) {
    const href = webUrl(alert.url);
    // A plain message reads `<at>` as a mention, and a rich one's text does not. The cuts keep a body under 20 KB.
    const content = [
      [{ tag: 'text', text: fitted(alert.text, 2_400) }],
      ...(href ? [[{ tag: 'a', text: href, href }]] : []),
    ];
    const post = { zh_cn: { title: fitted(headline(alert), 200), content } };
    const timestamp = String(Math.floor(now / 1_000));
    // The time and the secret are the key, and what is signed is empty.
    const signed = secret && { timestamp, sign: await signature(`${timestamp}\n${secret}`, '') };
    return { url: address, json: { ...signed, msg_type: 'post', content: { post } } };
  },

  read: (reply) => byCode(reply, reply.json.code ?? reply.json.StatusCode, reply.json.msg, WAITS),
};
