// What our users paste and secretlint does not know. Every repetition is bounded, so the scan is linear.
import type { Span } from './model';
import { isPlaceholder } from './placeholders';

/** The first group of each is the secret. */
const TOKENS: [kind: string, pattern: RegExp][] = [
  ['Discord webhook', /discord(?:app)?\.com\/api\/(?:v\d{1,2}\/)?webhooks\/\d{17,20}\/([\w-]{60,100})/dg],
  ['Discord bot token', /\b([MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,40})(?![\w-])/dg],
  ['Telegram bot token', /\d{5}:(A[\w-]{34})(?![\w-])/dg],
  ['DingTalk webhook', /dingtalk\.com\/robot\/send\?access_token=([\da-f]{64})\b/dg],
  ['WeCom webhook', /weixin\.qq\.com\/cgi-bin\/webhook\/send\?key=([\da-f-]{36})\b/dg],
  ['Feishu webhook', /open\.(?:feishu\.cn|larksuite\.com)\/open-apis\/bot\/v2\/hook\/([\da-f-]{36})\b/dg],
  // A signed link to an image carries the key's id in public, by design.
  ['AWS access key', /\b(?<!(?:Credential|[?&;]AWSAccessKeyId)(?:=|%3D))(AKIA[A-Z2-7]{16})\b/dg],
  ['Alibaba Cloud AccessKey', /\b(?<!(?:credential|OSSAccessKeyId|[?&;]AccessKeyId)=)(LTAI[A-Za-z\d]{12,20})\b/dg],
  ['Tencent Cloud SecretId', /\b(?<!(?:q-ak|Credential|[?&;]SecretId)=)(AKID[A-Za-z\d]{32})\b/dg],
  ['Alibaba Cloud AccessKey secret', /access[_ -]?key[_ -]?secret["'\s:=]{1,8}([a-z\d]{30})\b/dgi],
  ['SecretKey', /secret[_ -]?key["'\s:=]{1,8}([a-z\d]{32})\b/dgi],
  ['AppSecret', /app[_ -]?secret["'\s:=]{1,8}([a-z\d]{32})\b/dgi],
  // The same keys are public in a Maps address and in Firebase's web configuration.
  ['Google API key', /\b(?<!maps\S{0,120}key=)(AIza[\w-]{35})(?![\w-]|["',\s]{1,20}authDomain)/dg],
  ['Google OAuth client secret', /\b(GOCSPX-[\w-]{28})(?![\w-])/dg],
  ['PyPI token', /\bpypi-AgEIcHlwaS5vcmc([\w-]{50,1000})/dg],
  // DeepSeek, Alibaba's Model Studio, Moonshot, OpenRouter and others copy OpenAI's prefix.
  ['API key', /\b(?<!-)(sk-(?:or-v1-)?[A-Za-z\d]{32,64})(?![\w-])/dg],
];

// Unlike secretlint's, this needs no END line and takes PGP, encrypted and Ed25519 keys. Line breaks may be escaped.
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:[\w+/=\s\\:,.]|-(?!-)){64,16000})/dg;
const KEY_LINE = /[A-Za-z\d+/]{60}/;

function isWholeKey(body: string): boolean {
  return KEY_LINE.test(body) && !/\.\.\.|x{8}/i.test(body);
}

function spansOf(text: string, kind: string, pattern: RegExp, isReal: (secret: string) => boolean): Span[] {
  return [...text.matchAll(pattern)].flatMap(({ 1: secret = '', indices }) => {
    const [start, end] = indices?.[1] ?? [0, 0];
    return isReal(secret) ? { kind, start, end } : [];
  });
}

export function ownSpans(text: string): Span[] {
  return [
    ...TOKENS.flatMap(([kind, pattern]) => spansOf(text, kind, pattern, (token) => !isPlaceholder(token))),
    ...spansOf(text, 'Private key', PRIVATE_KEY, isWholeKey),
  ];
}
