import type { PageWrite } from '../model/carrying';
import { MAX_WRITE_BYTES } from '../model/channel';

export type Body = PageWrite['body'];

const TEXTUAL = /json|text\/(?!event-stream)|xml|graphql|urlencoded/i;
/** A body that is a stream may never end. */
const READ_MS = 1_000;

function entriesOf(form: FormData): Body {
  return [...form].flatMap(([name, value]): Exclude<Body, string | undefined> => {
    if (typeof value === 'string') return [[name, value]];
    // An empty file field is sent too.
    return value.size > 0 ? [[name, { file: `${value.size}` }]] : [];
  });
}

export function soon<Value>(reading: Promise<Value>): Promise<Value | undefined> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, READ_MS));
  return Promise.race([reading.catch(() => undefined), late]);
}

export function isTextual(type: string | null): boolean {
  return TEXTUAL.test(type ?? '');
}

/** Reads a body without using it up. A file's bytes are never read. */
export function readBody(body: unknown): Body | Promise<Body> {
  if (body === undefined || body === null) return '';
  if (typeof body === 'string') return body.length <= MAX_WRITE_BYTES ? body : undefined;
  if (body instanceof URLSearchParams) return [...body];
  if (body instanceof FormData) return entriesOf(body);
  if (body instanceof Blob) return body.size <= MAX_WRITE_BYTES && isTextual(body.type) ? soon(body.text()) : undefined;
  const isBytes = body instanceof ArrayBuffer || ArrayBuffer.isView(body);
  if (!isBytes || body.byteLength > MAX_WRITE_BYTES) return undefined;
  const bytes = ArrayBuffer.isView(body)
    ? new Uint8Array(body.buffer, body.byteOffset, body.byteLength)
    : new Uint8Array(body);
  // Text that was only encoded begins like JSON or a form.
  return /^[[{]\s*["{]|^\w+=/.test(String.fromCharCode(...bytes.subarray(0, 32)))
    ? new TextDecoder().decode(bytes)
    : undefined;
}

/** `withFiles` says that it is worth reading a multipart body, which may hold an upload. */
export function readRequest(request: Request, withFiles: boolean): Body | Promise<Body> {
  const type = request.headers.get('content-type');
  if (request.bodyUsed) return undefined;
  if (isTextual(type)) return soon(request.clone().text().then(readBody));
  if (request.body === null) return '';
  return withFiles && type?.startsWith('multipart/') ? soon(request.clone().formData().then(entriesOf)) : undefined;
}
