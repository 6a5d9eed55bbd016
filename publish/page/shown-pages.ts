/* Pages whose markup the background reads: the user's own list, and the site's answer to a publish. */
import { MAX_REPLY_BYTES } from '../../core/limits';
import { isOpen } from '../../core/states';
import { isNormal } from '../model/replies';
import { matchAddress } from './dom';
import { readAccount } from './editor';
import { address, send } from './link';
import type { Session } from './session';

/** An application may draw its answer late, and a busy page must not be sent for ever. */
const MAX_ANSWER_REPORTS = 8;

let reportedList = '';
let reportedAnswer = { of: '', text: '', count: 0 };

export function reportShownList({ setup }: Session): void {
  const { body } = document;
  if (!setup || !body || !matchAddress(setup.page.listPages)) return;
  const text = location.href + body.textContent;
  if (text === reportedList) return;
  reportedList = text;
  const html = body.innerHTML.slice(0, MAX_REPLY_BYTES);
  void send({ type: 'list-shown', html, url: address(), account: readAccount(setup.page) });
}

export function reportAnswer(session: Session): void {
  const { setup, view, allGates } = session;
  if (!setup?.page.isGeneric || setup.quiet || document.readyState === 'loading') return;
  const attempt = view.results.findLast(({ isAnswer, attempt: { id, state, reply } }) => {
    const isPressedHere = allGates.some(({ attemptId }) => attemptId === id);
    return isOpen(state) && (reply ? isNormal(reply) && (isAnswer || isPressedHere) : isAnswer && !isPressedHere);
  })?.attempt;
  if (!attempt) return;
  const of = [attempt.id, attempt.request?.id, attempt.reply?.status, location.href].join();
  if (of !== reportedAnswer.of) reportedAnswer = { of, text: '', count: 0 };
  const text = reportedAnswer.count < MAX_ANSWER_REPORTS ? document.body?.textContent : undefined;
  if (!text || text === reportedAnswer.text) return;
  reportedAnswer = { of, text, count: reportedAnswer.count + 1 };
  const html = document.documentElement.outerHTML.slice(0, MAX_REPLY_BYTES);
  void session.tell({ type: 'answer-shown', attemptId: attempt.id, url: address(), html });
}
