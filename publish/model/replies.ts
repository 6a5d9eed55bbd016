/* What a reply says by its status and its structure. Its wording is never read. */
import type { Attempt } from '../../core/model';

type Reply = Omit<NonNullable<Attempt['reply']>, 'at'> | undefined;

/** 408, 409, 425 and 499 are left out: each can follow a request that the server acted on. */
const REFUSING_STATUSES = new Set([400, 401, 402, 403, 404, 405, 406, 410, 413, 414, 415, 419, 422, 429]);

export function isRefused(reply: Reply): boolean {
  return reply !== undefined && (REFUSING_STATUSES.has(reply.status) || reply.refused === true);
}

/** The server answered as it meant to. That is no proof that it stored anything. */
export function isNormal(reply: Reply): boolean {
  return reply !== undefined && reply.status >= 200 && reply.status < 400 && !reply.refused;
}

/** What a site wants, by what its page shows after a normal reply. A plain dialog wants nothing of the post. */
export const ASKED_BY = { challenge: 'step', control: 'correction', dialog: undefined } as const;

export interface ReplyBody {
  /**
   * `refused` is the server's plain no. `complaint` may stand beside a stored post, so it lets only a changed form
   * through.
   */
  outcome?: 'refused' | 'complaint';
  /** The id of what the reply is about. */
  id?: string;
  /** Its address. One that does not name the item may do anything. */
  link?: string;
}

const FILLED_TEXTAREA = /<textarea[^<>]*>\s*[^\s<]/i;

type Json = Record<string, unknown>;

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;
const isFilled = (value: unknown): boolean => (isObject(value) ? Object.keys(value).length > 0 : Boolean(value));

/** Replies wrap their item, as in `{data: {createPost: {post: {id}}}}`. */
function fieldOf(body: Json, name: RegExp, depth = 4): string | undefined {
  const own = Object.entries(body).find(([key, value]) => name.test(key) && value && !isObject(value));
  if (own || depth === 0) return own && String(own[1]);
  const [inner, second] = Object.entries(body).filter(([key, value]) => isObject(value) && !/^errors?$/.test(key));
  return inner && !second ? fieldOf(inner[1] as Json, name, depth - 1) : undefined;
}

function hasError(body: Json): boolean {
  if ([body.error, body.errors].some(isFilled) || body.status === 'error' || body.status === 'fail') return true;
  if ([body.errno, body.err_no, body.errcode, body.error_code].some((code) => Number(code))) return true;
  // A bare `code` means success at 0, at 1 or in the 200s, by framework.
  return typeof body.code === 'number' && body.code !== 0 && body.code !== 1 && Math.floor(body.code / 100) !== 2;
}

/** It names no item and no place, and claims no success: it only has something to tell the user. */
function isBareMessage(body: Json): boolean {
  const [only, second] = Object.entries(body).filter(([, value]) => value !== null);
  if (!only || second) return false;
  const [name, value] = only;
  return isObject(value) ? isBareMessage(value) : /^(?:message|msg|detail)$/.test(name) && value !== '';
}

function readReplyBody(body: unknown): ReplyBody {
  if (!isObject(body)) return {};
  const id = fieldOf(body, /^(?:(?:draft|post|article)_?)?id$/i);
  const url = fieldOf(body, /^(?:html_|post_)?(?:url|link|permalink)$/i);
  const link =
    url && (url.includes(id ?? '\n') || /^[^?]*[/-]\d+\/?(?:#.*)?$|^[^?]*\w-\w[^?]*$/.test(url)) ? url : undefined;
  if (id || link) return { id, link };
  if (body.ok === false || body.success === false) return { outcome: 'refused' };
  return hasError(body) || isBareMessage(body) ? { outcome: 'complaint' } : {};
}

export function parseObjectOrArray(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

export function readReplyText(text: string): ReplyBody {
  // A page that swaps in a fragment gets its form back this way.
  return FILLED_TEXTAREA.test(text) && /^\s*</.test(text)
    ? { outcome: 'complaint' }
    : readReplyBody(parseObjectOrArray(text));
}
