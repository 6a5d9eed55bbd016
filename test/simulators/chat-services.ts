// The chat services' bot endpoints, built from their docs. Each checks what its docs say that it checks.
import { createHmac } from 'node:crypto';

export const SIGNING_SECRET = 'SECmade-up-signing-secret';
export const BOT_TOKEN = '4242:made-up-token-of-the-bot';
export const CHAT = '-1001234';

export const ADDRESSES = {
  feishu: 'https://open.feishu.cn/open-apis/bot/v2/hook/made-up-hook',
  dingtalk: 'https://oapi.dingtalk.com/robot/send?access_token=made-up-token',
  wecom: 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=made-up-key',
  telegram: `https://api.telegram.org/bot${BOT_TOKEN}/sendMessage?chat_id=${CHAT}`,
  slack: 'https://hooks.slack.com/services/T0/B0/madeup',
};

const hmac = (key: string, text: string) => createHmac('sha256', key).update(text).digest('base64');
const isRecent = (at: number) => Math.abs(Date.now() - at) <= 3_600_000;
const answer = (body: object | string, status = 200) => ({
  status,
  body: typeof body === 'string' ? body : JSON.stringify(body),
});

export class ChatServices {
  readonly hosts = Object.values(ADDRESSES).map((address) => new URL(address).host);
  /** What the chat shows, and whether it called anybody. */
  shown: { text: string; pings: boolean; at: number }[] = [];

  async handle({ url, body }: { url: URL; body: Buffer }) {
    const json = JSON.parse(body.toString());
    switch (url.host) {
      case 'open.feishu.cn':
        return this.#feishu(json, body.length);
      case 'oapi.dingtalk.com':
        return this.#dingtalk(json, url.searchParams);
      case 'qyapi.weixin.qq.com':
        return this.#wecom(json);
      case 'api.telegram.org':
        return this.#telegram(json, url.pathname);
      default:
        return this.#slack(json);
    }
  }

  #isOver = (count: number, ms: number) => this.shown.filter(({ at }) => at > Date.now() - ms).length >= count;
  #show = (text: string, pings: boolean) => this.shown.push({ text, pings, at: Date.now() });

  #feishu({ timestamp, sign, msg_type, content }, bytes: number) {
    if (!isRecent(timestamp * 1_000) || sign !== hmac(`${timestamp}\n${SIGNING_SECRET}`, ''))
      return answer({ code: 19021, msg: 'sign match fail or timestamp is not within one hour from current time' });
    if (bytes > 20_000 || !content?.[msg_type]) return answer({ code: 9499, msg: 'Bad Request' }, 400);
    if (this.#isOver(5, 1_000) || this.#isOver(100, 60_000)) return answer({ code: 11232, msg: 'frequency limited' });
    if (msg_type === 'text') this.#show(content.text, content.text.includes('<at '));
    else {
      const { title, content: paragraphs } = content.post.zh_cn;
      const nodes = paragraphs.flat();
      this.#show(
        [title, ...nodes.map(({ text }) => text)].join('\n'),
        nodes.some(({ tag }) => tag === 'at'),
      );
    }
    return answer({ code: 0, msg: 'success', data: {} });
  }

  #dingtalk({ msgtype, text, at }, query: URLSearchParams) {
    const timestamp = Number(query.get('timestamp'));
    if (!isRecent(timestamp) || query.get('sign') !== hmac(SIGNING_SECRET, `${timestamp}\n${SIGNING_SECRET}`))
      return answer({ errcode: 310000, errmsg: 'sign not match' });
    if (msgtype !== 'text') return answer({ errcode: 400105, errmsg: 'unsupported type' });
    if (this.#isOver(20, 60_000)) return answer({ errcode: 410100, errmsg: 'send too fast' });
    this.#show(text.content, Boolean(at?.isAtAll || at?.atMobiles?.length));
    return answer({ errcode: 0, errmsg: 'ok' });
  }

  #wecom({ msgtype, text }) {
    if (msgtype !== 'text' || Buffer.byteLength(text.content) > 2_048)
      return answer({ errcode: 40058, errmsg: 'invalid' });
    if (this.#isOver(20, 60_000)) return answer({ errcode: 45009, errmsg: 'api freq out of limit' });
    this.#show(text.content, /<@\w+>/.test(text.content) || Boolean(text.mentioned_list?.length));
    return answer({ errcode: 0, errmsg: 'ok' });
  }

  #telegram({ chat_id, text, parse_mode }, path: string) {
    const refuse = (error_code: number, description: string, parameters?: object) =>
      answer({ ok: false, error_code, description, parameters }, error_code);
    if (path !== `/bot${BOT_TOKEN}/sendMessage`) return refuse(401, 'Unauthorized');
    if (chat_id !== CHAT) return refuse(400, 'Bad Request: chat not found');
    if (text.length > 4_096) return refuse(400, 'Bad Request: message is too long');
    if (this.#isOver(20, 60_000)) return refuse(429, 'Too Many Requests', { retry_after: 60 });
    this.#show(parse_mode ? text.replace(/[*_]|<.*?>/g, '') : text, /@\w{5}/.test(text));
    return answer({ ok: true, result: { message_id: this.shown.length } });
  }

  #slack({ text, mrkdwn = true }) {
    if (!text) return answer('no_text', 400);
    if (this.#isOver(1, 1_000)) return { ...answer('rate_limited', 429), headers: { 'retry-after': '1' } };
    const plain = (mrkdwn ? text.replace(/[*_]/g, '') : text).replace(/<.*?>/g, '');
    this.#show(plain.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&'), /<[!@]/.test(text));
    return answer('ok');
  }
}
