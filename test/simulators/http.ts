import type { Incoming, Reply } from './types';

const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#039;' };

export const escapeHtml = (text: string) => text.replace(/[&<>"']/g, (character) => ENTITIES[character]);

export const text = (type: string, body: string, status = 200): Reply => ({
  status,
  headers: { 'content-type': `${type}; charset=utf-8` },
  body,
});

export const html = (body: string, status = 200) => text('text/html', body, status);
export const json = (value: unknown, status = 200) => text('application/json', JSON.stringify(value), status);
export const redirect = (location: string): Reply => ({ status: 302, headers: { location } });

export const withHeaders = (reply: Reply, headers: Reply['headers']): Reply => ({
  ...reply,
  headers: { ...reply.headers, ...headers },
});

export const cookie = ({ headers }: Incoming, name: string) =>
  headers.cookie?.match(new RegExp(`(?:^|; )${name}=([^;]*)`))?.[1];

export const formOf = ({ body }: Incoming) => new URLSearchParams(body.toString());

/** An empty object for a body that is not a JSON object. */
export function jsonOf({ body }: Incoming | Reply) {
  try {
    return JSON.parse(String(body)) ?? {};
  } catch {
    return {};
  }
}
