import sniffEncoding from 'html-encoding-sniffer';
import { MAX_REPLY_BYTES, READ_TIMEOUT_MS } from './limits';

export interface HttpRequest {
  url: string;
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: string;
  /** Send no cookies, to see what a visitor sees. */
  anonymous?: boolean;
}

export interface HttpReply {
  status: number;
  /** The address after redirects. */
  url: string;
  headers: Record<string, string>;
  text: string;
}

/** Only a page may name its charset in `<meta>`: JSON and feeds can quote a page that does. */
function decode(bytes: Uint8Array, contentType = 'text/html'): string {
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1];
  const transportLayerEncodingLabel = charset ?? (/html/i.test(contentType) ? undefined : 'utf-8');
  return new TextDecoder(sniffEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: 'utf-8' })).decode(bytes);
}

/** One bounded, uncached read. It runs in a tab of the platform or in the background. */
export async function fetchText({
  url,
  anonymous,
  ...init
}: HttpRequest): Promise<HttpReply | { problem: 'network' | 'too-large' }> {
  try {
    const response = await fetch(url, {
      ...init,
      credentials: anonymous ? 'omit' : 'include',
      cache: 'no-store',
      signal: AbortSignal.timeout(READ_TIMEOUT_MS),
    });
    const body = await response.blob();
    if (body.size > MAX_REPLY_BYTES) return { problem: 'too-large' };
    const headers: Record<string, string> = {};
    response.headers.forEach((value, name) => {
      headers[name] = value;
    });
    const text = decode(new Uint8Array(await body.arrayBuffer()), headers['content-type']);
    return { status: response.status, url: response.url, headers, text };
  } catch {
    return { problem: 'network' };
  }
}
