import { needsHttps } from '../../../core/webhook-address';
import { FileError } from '../../../history/files/file-error';
import { DOWNLOAD_TIMEOUT_MS } from '../model/limits';
import { ProblemError } from '../model/problem';

/** `fetch` takes no address with a password in it, and exports are often protected that way. */
function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username) return {};
  const bytes = `${username}:${password}`.replace(/%([\da-f]{2})/gi, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return { authorization: `Basic ${btoa(bytes)}` };
}

/** A whole file or nothing: a transfer that is cut short fails. */
export async function download(address: string, megabytes: number): Promise<{ body: Blob; headers: Headers }> {
  if (needsHttps(address)) throw new ProblemError('not-https');
  const url = new URL(address);
  const headers = basicAuthorization(url);
  Object.assign(url, { username: '', password: '' });
  let size = 0;
  try {
    const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
    const response = await fetch(url, { headers, credentials: 'omit', cache: 'no-store', signal });
    if (response.status !== 200) throw new ProblemError('http', response.status);
    if (needsHttps(response.url)) throw new ProblemError('not-https');
    const bounded = new TransformStream<Uint8Array, Uint8Array>({
      transform(piece, controller) {
        size += piece.length;
        if (size > megabytes * 1_000_000) throw new RangeError();
        controller.enqueue(piece);
      },
    });
    return { body: await new Response(response.body?.pipeThrough(bounded)).blob(), headers: response.headers };
  } catch (error) {
    if (size > megabytes * 1_000_000) throw new FileError('too-large', megabytes);
    throw error instanceof ProblemError ? error : new ProblemError('network', url.host);
  }
}
