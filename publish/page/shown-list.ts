import { MAX_REPLY_BYTES } from '../../core/limits';
import { matchAddress } from './dom';
import { readAccount } from './editor';
import { address, send } from './link';
import type { Session } from './session';

let reported = '';

/** On a page that lists the user's posts, hands the markup to the background whenever its text changes. */
export function reportShownList({ setup }: Session): void {
  const { body } = document;
  if (!setup || !body || !matchAddress(setup.page.listPages)) return;
  const text = location.href + body.textContent;
  if (text === reported) return;
  reported = text;
  const html = body.innerHTML.slice(0, MAX_REPLY_BYTES);
  void send({ type: 'list-shown', html, url: address(), account: readAccount(setup.page) });
}
