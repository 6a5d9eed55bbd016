/* What a write holds: whether it carries a draft's text, and the way in which it is sent. */
import { decodeHTML } from 'entities/decode';
import { fingerprint } from '../../core/fingerprint';
import { type DraftText, isMostlyIn, lettersOf, PIECE_LENGTH } from './letters';
import { parseObjectOrArray } from './replies';

/** A write as the page makes it. A file in a form stands as an object with its name and size. */
export interface PageWrite {
  method: string;
  url: string;
  /** Absent where the body is too large, or is no text. */
  body?: string | [name: string, value: string | { file: string }][];
  /** The fields of a form that the site has filled in by itself. */
  hidden?: string[];
}

export interface WriteContent {
  /** Its letters, digits and emoji alone, which are what survives HTML, Markdown and JSON. */
  letters: string;
  /** The letters of each of its short values. */
  phrases: string[];
  /** What it says that it does: the end of its address, its operation and its switches. */
  purpose: string;
  /** Whatever in it or its address may be an id. */
  values: string[];
  /** The same for two writes of one kind: method, address, field names and switches, but no text, id or token. */
  way: string;
  /** The same for a write that is sent again: all that it holds, but for tokens and times. */
  identity: string;
  hasFile: boolean;
}

const MAX_DEPTH = 30;
/** A body shorter than this can occur anywhere by chance. */
const MIN_TELLING_LETTERS = 20;

const VARYING_NAME = /nonce|token|id$|key|sig|rand|csrf|time|^_?ts?$|retr|attempt|count|seq|rev|version|title|subject/i;
const TOKEN_NAME = /nonce|token|[cx]srf|sig|rand|time|^_?ts?$|retr|attempt|seq|idempot/i;
const TOKEN_VALUE = /^(?:\d{10,}|(?=.*\d)(?=.*[a-z])[\w+/=.:-]{16,})$/i;
const TARGET_NAME = /^(?!.*(?:rev|version|last)).*(?:id|parent|reply|thread|topic|to)\]?$/i;
const SWITCH_VALUE = /^(?:[\p{L}_-]{1,16}|\d)$/u;
const BASE64 = /^(?:[\w+/-]{4}){4,}(?:[\w+/-]{2}==|[\w+/-]{3}=)?$/;

type Field = [name: string, value: string];

function flatten(name: string, value: unknown, depth: number): Field[] {
  const inner = typeof value === 'string' ? (parseObjectOrArray(value) ?? value) : value;
  if (typeof inner !== 'object' || inner === null) return [[name, String(inner)]];
  if (depth > MAX_DEPTH) return [];
  const nameOf = (key: string): string => (Array.isArray(inner) ? name : `${name}.${key}`);
  return Object.entries(inner).flatMap(([key, each]) => flatten(nameOf(key), each, depth + 1));
}

function fieldsOf({ body = '' }: PageWrite): Field[] {
  const isForm = typeof body === 'string' && /^[^\s={]+=\S*$/.test(body) && !BASE64.test(body);
  const entries = typeof body !== 'string' ? body : isForm ? [...new URLSearchParams(body)] : [['', body] as Field];
  return entries.flatMap(([name, value]) => flatten(name, value, 0));
}

/** A text as it is, and as it reads once its tags, entities or Base64 are undone. */
function readingsOf(value: string): string[] {
  if (/[<&]/.test(value)) return [value, decodeHTML(value.replace(/<[^<>]*>/g, ''))];
  if (value.length > 100_000 || !BASE64.test(value)) return [value];
  const bytes = Uint8Array.from(atob(value.replaceAll('-', '+').replaceAll('_', '/')), (each) => each.charCodeAt(0));
  return [value, new TextDecoder().decode(bytes)];
}

const lastPart = (name: string): string => name.split('.').at(-1) ?? '';
const isLasting = ([name, value]: Field): boolean => !TOKEN_NAME.test(lastPart(name)) && !TOKEN_VALUE.test(value);

/** A search, or a GraphQL request that only reads. A route in `?q=` has a slash. */
const isQuery = ([name, value]: Field): boolean =>
  /^(?:q|query|keywords?)$/.test(lastPart(name)) && !/\bmutation\b|^[\w-]+\//.test(value);

/** A flag says it by its name, and `action=…` by its value. Other switches, such as a format, say nothing of it. */
function purposeOf(sign: string): string[] {
  const [name = '', value = ''] = sign.split('=');
  if (/^(?:true|1|yes|on)$/.test(value)) return /draft|preview|autosave/i.test(name) ? [name] : [];
  return /action|status|state|mode|type|event|op(?:eration)?(?:name)?$|query|method|^$/i.test(lastPart(name))
    ? [value]
    : [];
}

/** `own` are the letters of the draft's parts, which are never switches however short they are. */
export function readWrite(write: PageWrite, own: string[] = []): WriteContent {
  const url = new URL(write.url);
  const fields = [...fieldsOf(write), ...url.searchParams];
  const signOf = ([name, value]: Field): string => {
    const isShallow = name.split('.').length < 5;
    const isSwitch = SWITCH_VALUE.test(value) && !VARYING_NAME.test(lastPart(name)) && !own.includes(lettersOf(value));
    // GraphQL names what it does in its query.
    const operation = /^\s*mutation\b[^{]*\{\s*(\w+)/.exec(value)?.[1];
    return isShallow ? `${name}=${operation ?? (isSwitch ? value : '')}` : '';
  };
  // Of a site's own fields, only those that say where the post goes. The others count revisions, or hold tokens.
  const isChosen = ([name]: Field): boolean => !write.hidden?.includes(name) || TARGET_NAME.test(name);
  const signs = [...new Set(fields.map(signOf))].sort();
  const readings = fields.flatMap(([, value]) => readingsOf(value));
  const segments = url.pathname.split('/');
  const route = [write.method, url.host, ...segments.map((part) => (/\d/.test(part) ? '*' : part))];
  return {
    letters: lettersOf(readings.join('')),
    values: [
      ...segments,
      ...fields.flatMap(([name, value]) => (/id$/i.test(name) || /^[\w-]{3,64}$/.test(value) ? value : [])),
    ],
    way: fingerprint([...route, ...signs].join('|')),
    phrases: readings.filter((each) => each.length < 200).map(lettersOf),
    purpose: [
      segments.findLast((part) => /^\D+$/.test(part)),
      ...signs.flatMap(purposeOf),
      fields.some(isQuery) ? 'search' : '',
    ].join(' '),
    identity: fingerprint(
      [url.pathname, ...fields.filter((field) => isLasting(field) && isChosen(field)).flat()].join('|'),
    ),
    hasFile: Array.isArray(write.body)
      ? write.body.some(([, value]) => typeof value !== 'string')
      : write.body === undefined,
  };
}

/** The title alone is not enough: counters and search suggestions are sent that too. */
export function carries({ letters }: WriteContent, { title, bodies }: DraftText): boolean {
  const hasTitle = letters.includes(title);
  if (bodies.length === 0) return title !== '' && hasTitle;
  return bodies.some((body) => (hasTitle || body.length >= MIN_TELLING_LETTERS) && isMostlyIn(letters, body));
}

/** A few letters can stand anywhere by chance, so they must be all of a value. */
export function carriesLetters({ letters, phrases }: WriteContent, text: string): boolean {
  return text.length < PIECE_LENGTH ? phrases.includes(text) : isMostlyIn(letters, text);
}

/** Whether it holds this very text, and not an earlier or later wording of it. */
export function carriesExactly({ letters }: WriteContent, { title, bodies }: DraftText): boolean {
  return [title, ...bodies].every((part) => letters.includes(part));
}
