/* Pages whose markup the background reads: the user's own list, and the site's answer to a publish. */
import { MAX_REPLY_BYTES } from '../../core/limits';
import { TEXT_INPUT } from '../../core/page-description';
import { isOpen } from '../../core/states';
import { isNormal } from '../model/replies';
import { isVisible, matchAddress } from './dom';
import { readAccount } from './editor';
import { address, send } from './link';
import type { Session } from './session';
import type { ShortPosts } from './short-posts';

/** An application may draw its answer late, and a busy page must not be sent for ever. */
const MAX_ANSWER_REPORTS = 8;

/** A list that has stood still this long is no longer loading, nor between two of its tabs. */
const LIST_SETTLES_MS = 1_500;

let shownList: { openedAt: number; text?: string; timer?: ReturnType<typeof setTimeout> } | undefined;
let reportedAnswer = { of: '', text: '', count: 0 };

/** The markup does not show what is typed into a search box. A pager's own box holds a number. */
function isSearching(): boolean {
  const boxes = document.querySelectorAll<HTMLInputElement>(`${TEXT_INPUT}, input[type="search"]`);
  return [...boxes].some((box) => box.value !== '' && isVisible(box));
}

export function reportShownList({ setup }: Session): void {
  const { body } = document;
  if (!setup || !body) return;
  if (!matchAddress(setup.page.listPages)) {
    clearTimeout(shownList?.timer);
    shownList = undefined;
    return;
  }
  shownList ??= { openedAt: Date.now() };
  const { openedAt } = shownList;
  const readText = (): string => location.href + body.textContent;
  const text = readText();
  if (text === shownList.text) return;
  const report = (isSettled: boolean): void => {
    const html = body.innerHTML.slice(0, MAX_REPLY_BYTES);
    void send({ type: 'list-shown', html, url: address(), account: readAccount(setup.page), openedAt, isSettled });
  };
  report(false);
  clearTimeout(shownList.timer);
  const timer = setTimeout(() => text === readText() && !isSearching() && report(true), LIST_SETTLES_MS);
  shownList = { openedAt, text, timer };
}

export function reportAnswer(session: Session, { posted }: ShortPosts): void {
  const { setup, view, allGates } = session;
  if (!setup?.page.isGeneric || document.readyState === 'loading') return;
  const attempt = view.results.findLast(({ isAnswer, attempt: { id, state, reply, quiet, nextReadAt } }) => {
    if (quiet) return isAnswer && state === 'sent' && nextReadAt && !posted.has(id);
    const isPressedHere = allGates.some(({ attemptId }) => attemptId === id);
    return isOpen(state) && (reply ? isNormal(reply) && (isAnswer || isPressedHere) : isAnswer && !isPressedHere);
  })?.attempt;
  if (!attempt) return;
  const of = [attempt.id, attempt.request?.id, attempt.reply?.status, location.href].join();
  if (of !== reportedAnswer.of) reportedAnswer = { of, text: '', count: 0 };
  const text = reportedAnswer.count < (attempt.quiet ? 1 : MAX_ANSWER_REPORTS) ? document.body?.textContent : undefined;
  if (!text || text === reportedAnswer.text) return;
  reportedAnswer = { of, text, count: reportedAnswer.count + 1 };
  const html = document.documentElement.outerHTML.slice(0, MAX_REPLY_BYTES);
  void session.tell({ type: 'answer-shown', attemptId: attempt.id, url: address(), html });
}

/** Long enough for a page to follow the link itself, in which case what it then shows decides. */
const LINK_AFTER_MS = 400;
const linked = new Set<string>();

/** After a normal reply that left the page standing, names the address at which the post can be read. */
export function reportLinks(session: Session, short: ShortPosts): void {
  for (const { attempt } of session.view.results) {
    const { id, quiet, reply } = attempt;
    if (linked.has(id) || !isNormal(reply) || !(short.posted.has(id) || session.links.has(id))) continue;
    linked.add(id);
    setTimeout(() => {
      // A site that nobody has chosen may be a bank, and is asked for nothing that the tab has not shown.
      const isThread = quiet && (!session.setup?.quiet || short.shows(id));
      const url = session.links.get(id) ?? (isThread ? location.href : undefined);
      if (url) void session.tell({ type: 'linked', attemptId: id, url: address(url) });
    }, LINK_AFTER_MS);
  }
}
