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
    const charset = /charset="?([\w-]+)/i.exec(headers['content-type'] ?? '')?.[1];
    const text = new TextDecoder(charset).decode(await body.arrayBuffer());
    return { status: response.status, url: response.url, headers, text };
  } catch {
    return { problem: 'network' };
  }
}
