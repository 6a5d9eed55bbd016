import { isOwnPage } from '../../runtime/commands';
import { reopenIfFailed } from '../../runtime/database';
import { type Answer, answer, handler, type Sender } from '../../runtime/messaging';
import { pageMessage } from '../model/messages';
import { handlePageMessage } from './page-messages';

const fromPage = handler(pageMessage, (message, sender) => {
  // Chrome keeps a frame's first address, `about:blank`, if the outer page's guard looked into it that early.
  const url = (sender.url === 'about:blank' ? (sender as { origin?: string }).origin : sender.url) ?? '';
  return handlePageMessage(message, { tabId: sender.tab?.id ?? -1, frameId: sender.frameId ?? 0, url });
});

/** Answers a content script. A message with a timestamp is for `serve`. */
export function route(raw: unknown, sender: Sender): Promise<Answer<unknown>> | undefined {
  if (isOwnPage(sender) || 'timestamp' in Object(raw)) return undefined;
  reopenIfFailed();
  return answer(fromPage, raw, sender);
}
