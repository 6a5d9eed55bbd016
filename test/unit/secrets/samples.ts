// Secrets are made at run time from a prefix and seeded noise, so that none sits in the repository.
import { createHash } from 'node:crypto';

const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LETTERS = UPPER + UPPER.toLowerCase();
const DIGITS = '0123456789';

/** Each is [kind, the text before the secret part, the secret part, the text after it]. */
export function samples(seed = 1): [string, string, string, string?][] {
  let serial = 0;
  const noise = (length: number, alphabet = LETTERS + DIGITS) =>
    [...createHash('shake256', { outputLength: length }).update(`${seed} ${serial++}`).digest()]
      .map((byte) => alphabet[byte % alphabet.length])
      .join('');
  const hex = (length: number) => noise(length, `${DIGITS}abcdef`);
  const uuid = () => [8, 4, 4, 4, 12].map(hex).join('-');
  const pem = (label: string) => `-----BEGIN ${label}-----`;
  return [
    ['GitHub token', 'ghp_', noise(36)],
    ['GitHub token', 'github_pat_', `${noise(22)}_${noise(59)}`],
    ['GitLab token', 'glpat-', noise(20)],
    ['OpenAI API key', 'sk-proj-', `${noise(74)}${btoa('OpenAI')}${noise(74)}`],
    ['Anthropic API key', 'sk-ant-api03-', `${noise(93)}AA`],
    ['Hugging Face token', 'hf_', noise(34, LETTERS)],
    ['npm token', 'npm_', noise(36)],
    ['Slack token', 'xoxb-', `${noise(12, DIGITS)}-${noise(13, DIGITS)}-${noise(24)}`],
    ['Slack token', `https://hooks.slack.com/services/T${noise(8, UPPER)}/B${noise(8, UPPER)}/`, noise(24)],
    ['AWS secret access key', 'aws_secret_access_key = ', noise(40)],
    ['AWS access key', 'AKIA', noise(16, `${UPPER}234567`)],
    ['Database password', 'postgres://shop:', `7${noise(19)}`, '@db.shop.dev:5432/shop'],
    ['URL password', 'https://deploy:', `7${noise(19)}`, '@git.shop.dev/shop'],
    ['Discord webhook', `https://discord.com/api/webhooks/${noise(19, DIGITS)}/`, noise(68)],
    ['Discord bot token', 'M', `${noise(25)}.${noise(6)}.${noise(38)}`],
    ['Telegram bot token', `https://api.telegram.org/bot${noise(10, DIGITS)}:AA`, noise(33), '/getMe'],
    ['DingTalk webhook', 'https://oapi.dingtalk.com/robot/send?access_token=', hex(64)],
    ['WeCom webhook', 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=', uuid()],
    ['Feishu webhook', 'https://open.feishu.cn/open-apis/bot/v2/hook/', uuid()],
    ['Alibaba Cloud AccessKey', 'LTAI5t', noise(18)],
    ['Alibaba Cloud AccessKey secret', "accessKeySecret: '", noise(30), "'"],
    ['Tencent Cloud SecretId', 'AKID', noise(32)],
    ['SecretKey', 'TENCENTCLOUD_SECRET_KEY=', noise(32)],
    ['AppSecret', 'AppSecret：', hex(32)],
    ['Google API key', 'AIzaSy', noise(33)],
    ['Google OAuth client secret', 'GOCSPX-', noise(28)],
    ['Stripe key', 'sk_live_', noise(99)],
    ['PyPI token', 'pypi-AgEIcHlwaS5vcmc', noise(150)],
    ['API key', 'sk-', hex(32)],
    ['Private key', `${pem('PRIVATE KEY')}\n`, `MC4C${noise(60)}`, '\n-----END'],
    ['Private key', `"${pem('PRIVATE KEY')}\\n`, `MIIE${noise(60)}\\n${noise(64)}`, '\\n-----END'],
    ['Private key', `${pem('PGP PRIVATE KEY BLOCK')}\r\nVersion: GnuPG v2.0\r\n\r\n`, noise(64), '\r\n-----END'],
  ];
}
