import type { WebRequest } from 'webextension-polyfill';
import { MAX_TITLE_LENGTH } from '../../core/limits';
import { parseJson } from '../../platforms/support/replies';
import { MAX_WRITE_BYTES } from '../model/channel';

/** The top-level fields of a form or JSON body. They are looked at and never stored. */
export function fieldsOf(
  body: WebRequest.OnBeforeRequestDetailsTypeRequestBodyType | undefined,
): Record<string, unknown> {
  if (body?.formData) {
    return Object.fromEntries(Object.entries(body.formData).map(([name, values]) => [name, values.at(-1)]));
  }
  const size = (body?.raw ?? []).reduce(
    (sum, { bytes }) => sum + ((bytes as ArrayBuffer | undefined)?.byteLength ?? 0),
    0,
  );
  if (size > MAX_WRITE_BYTES) return {};
  const decoder = new TextDecoder();
  const text = (body?.raw ?? []).map(({ bytes }) => decoder.decode(bytes as ArrayBuffer, { stream: true })).join('');
  const json = parseJson(text);
  return json && typeof json === 'object' ? { ...json } : Object.fromEntries(new URLSearchParams(text));
}

/** Every text in a body, however deep, that could be a title or an id. */
export function shortTextsOf(value: unknown, depth = 6): string[] {
  if (typeof value === 'string') return value.length <= MAX_TITLE_LENGTH ? [value.trim()] : [];
  if (!value || typeof value !== 'object' || depth === 0) return [];
  return Object.values(value).flatMap((inner) => shortTextsOf(inner, depth - 1));
}
