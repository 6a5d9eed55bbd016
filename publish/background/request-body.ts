import type { WebRequest } from 'webextension-polyfill';
import { parseJson } from '../../platforms/support/replies';

/** The top-level fields of a form or JSON body. They are looked at and never stored. */
export function fieldsOf(
  body: WebRequest.OnBeforeRequestDetailsTypeRequestBodyType | undefined,
): Record<string, unknown> {
  if (body?.formData) {
    return Object.fromEntries(Object.entries(body.formData).map(([name, values]) => [name, values.at(-1)]));
  }
  const decoder = new TextDecoder();
  const text = (body?.raw ?? []).map(({ bytes }) => decoder.decode(bytes as ArrayBuffer, { stream: true })).join('');
  const json = parseJson(text);
  return json && typeof json === 'object' ? { ...json } : Object.fromEntries(new URLSearchParams(text));
}

/** Whether any field, however deep, is this very text. */
export function carries(value: unknown, text: string, depth = 6): boolean {
  if (typeof value === 'string') return value.trim() === text;
  if (!value || typeof value !== 'object' || depth === 0) return false;
  return Object.values(value).some((inner) => carries(inner, text, depth - 1));
}
