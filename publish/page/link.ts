import { type Answer, type Handler, sendingTo } from '../../runtime/messaging';
import type { PageAnswer, PageMessage } from '../model/messages';
import { isConnected } from './scope';

const ANSWER_TIMEOUT_MS = 8_000;

const sendToBackground = sendingTo<{ page: Handler<PageMessage, PageAnswer> }>();

/** Never rejects. With `mayWait`, the answer can take as long as its reads do. */
export function send(message: PageMessage, { mayWait = false } = {}): Promise<Answer<PageAnswer>> {
  return new Promise((resolve) => {
    const fail = (error: unknown): void =>
      resolve({ ok: false, fault: isConnected() ? 'internal' : 'disconnected', detail: String(error) });
    if (!isConnected()) return fail('');
    const timer = mayWait ? undefined : setTimeout(fail, ANSWER_TIMEOUT_MS, 'No answer');
    // A worker that is stopped in the middle of a message drops it, and the next one starts a new worker.
    sendToBackground('page', message)
      .catch(() => sendToBackground('page', message.type === 'press' ? { ...message, resent: true } : message))
      .then(resolve, fail)
      .finally(() => clearTimeout(timer));
  });
}

export function address(url: string = location.href): string {
  return url.slice(0, 8_000);
}
