// The ways in which ordinary sites differ, and a site drawn from them by a seed.
import { createHash } from 'node:crypto';
import { WORDS } from './words';

export const FORMS = ['form', 'form in a new tab', 'form sent by script'] as const;
export const SCRIPTS = ['JSON', 'form data', 'Request object', 'GraphQL', 'XHR', 'save, then publish by id'] as const;
const STEPS = ['checking page', 'confirm address', 'captcha', 'sign-in', 'complaint 200', 'complaint 422'] as const;
const REPLIES = ['redirect', 'post in place', 'silent', 'notice', 'form resets'] as const;
const FURNITURE = ['search', 'logout', 'like', 'comment'] as const;
const ADDRESSES = [
  '/posts',
  '/api/drafts/12/publish',
  '/research/posts',
  '/index.php?action=save',
  '/uploads/articles',
  '/authors/me/updates',
  '/x/7f3a',
];

export interface Text {
  title: string;
  body: string;
}

export interface Description {
  transport: (typeof FORMS)[number] | (typeof SCRIPTS)[number];
  route: 'direct' | 'service worker' | 'sibling host' | '307';
  address: string;
  /** What comes between the press and the request, and takes `delayMs`. */
  delay: 'none' | 'timer' | 'upload';
  delayMs: number;
  autosave: boolean;
  step: 'none' | 'sign-in elsewhere' | (typeof STEPS)[number];
  reply: (typeof REPLIES)[number];
  language: keyof typeof WORDS;
  /** Which of the language's notices follows a success. */
  notice: number;
  /** The names of the title's and the body's fields. */
  fields: [string, string];
  /** Class names are hashed with this, or plain without it. */
  classSalt?: number;
  furniture: (typeof FURNITURE)[number][];
  /** A strict content security policy, with Trusted Types. */
  strict: boolean;

  // No seed draws these.
  /** Named only in `<meta>`. */
  charset?: 'gbk';
  /** Where a success redirects, with `ID` for the post's. */
  landing?: string;
  /** Of a second form on the editor's page. */
  secondAddress?: string;
  /** The page's own script fills this in and presses, as soon as it runs. */
  pressOnLoad?: Text;
  head?: string;
}

export const PLAIN: Description = {
  transport: 'form',
  route: 'direct',
  address: '/posts',
  delay: 'none',
  delayMs: 0,
  autosave: false,
  step: 'none',
  reply: 'redirect',
  language: 'en',
  notice: 0,
  fields: ['title', 'body'],
  furniture: [],
  strict: false,
};

export const isForm = ({ transport }: Description) => transport.startsWith('form') && transport !== 'form data';

/** The same seed gives the same choices, on any machine. */
export function chooser(seed: string) {
  let drawn = 0;
  return <T>(choices: readonly T[]): T =>
    choices[createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() % choices.length];
}

export function generate(seed: string): Description {
  const pick = chooser(seed);
  const transport = pick(['form', 'form', ...FORMS, ...SCRIPTS] as const);
  const isScript = !isForm({ ...PLAIN, transport });
  const canWait = isScript || transport === 'form sent by script';
  const delay = canWait ? pick(['none', 'none', 'timer', 'upload'] as const) : 'none';
  return {
    transport,
    route: isScript
      ? pick(['direct', 'direct', 'service worker', 'sibling host', '307'] as const)
      : pick(['direct', 'direct', 'service worker', '307'] as const),
    address: transport === 'GraphQL' ? '/graphql' : pick(ADDRESSES),
    delay,
    delayMs: delay === 'none' ? 0 : pick([50, 300, 700, 1_800]),
    autosave: pick([false, false, true]),
    step: transport === 'form in a new tab' || pick([true, false]) ? 'none' : pick(STEPS),
    reply: pick(REPLIES),
    language: pick(Object.keys(WORDS) as Description['language'][]),
    notice: pick([0, 1, 2]),
    fields: pick<[string, string]>([
      ['title', 'body'],
      ['subject', 'message'],
      ['post[title]', 'post[content]'],
    ]),
    classSalt: pick([undefined, pick([1, 2, 3, 4, 5, 6, 7, 8, 9])]),
    furniture: FURNITURE.filter(() => pick([true, false])),
    strict: pick([true, false]),
  };
}

/** Texts with different names share no passage. Each body has two paragraphs and some punctuation to encode. */
export function textOf(name: string, language: Description['language'] = 'en'): Text {
  const { topic, letters } = WORDS[language];
  const pick = chooser(name);
  const word = () => Array.from({ length: pick([3, 5, 7]) }, () => pick([...letters])).join('');
  const sentence = () => Array.from({ length: 30 }, word).join(' ');
  return { title: `${topic} ${name}`, body: `${sentence()}, "${word()}" & 100%.\n\n${sentence()}.` };
}

/** What a site that complains objects to. The correction, which is to take it out, leaves nearly the same text. */
export const LINK = ' www.elsewhere.example';
