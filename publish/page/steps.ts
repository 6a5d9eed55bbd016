/* The further forms that a site asks for after a press: a page for checking, a captcha, a sign-in. */
import { fingerprint } from '../../core/fingerprint';
import { isOpen } from '../../core/states';
import { mayBeSentAgain } from '../model/blocks';
import { isNormal, isRefused } from '../model/replies';
import type { Result } from '../model/view';
import { addressOf, controlOf, inputsOf } from './form';

type Submitter = HTMLElement | null | undefined;

const wayOf = (form: HTMLFormElement, submitter: Submitter): string =>
  `${fingerprint(`${addressOf(form, submitter)?.pathname}|${controlOf(submitter)}`)} `;
const stepOf = (form: HTMLFormElement, submitter: Submitter): string => wayOf(form, submitter) + inputsOf(form);

function isFromHistory(): boolean {
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return entry?.type === 'back_forward';
}

export class Steps {
  /** By step, the attempts that this document has sent one for. The view may not have them yet. */
  readonly #sent = new Map<string, string>();

  /** Gives the step's fingerprint. */
  enter(attemptId: string, form: HTMLFormElement, submitter: Submitter): string {
    const step = stepOf(form, submitter);
    this.#sent.set(step, attemptId);
    return step;
  }

  /** Whether the form could store the result's post a second time. */
  repeats({ attempt, steps }: Result, form: HTMLFormElement, submitter: Submitter): boolean {
    if (mayBeSentAgain(attempt)) return false;
    const { id, state, reply, post } = attempt;
    const own = [...this.#sent].flatMap(([step, of]) => (of === id && isOpen(state) ? step : []));
    const sent = [...steps, ...own];
    const step = stepOf(form, submitter);
    if (sent.includes(step)) {
      // A password is in no fingerprint, so a second try at one is known only by the site's asking for it.
      const isAskedAgain = isRefused(reply) || (reply && !isFromHistory());
      return !(isAskedAgain && !this.#sent.has(step) && form.querySelector('[type="password"]'));
    }
    // Another answer to the same question is a correction only if the site can have turned down the first.
    const mayBeTurnedDown = !post && (isNormal(reply) || isRefused(reply)) && own.every((each) => steps.includes(each));
    const isOldPage = own.length > 0 || isFromHistory();
    return isOldPage && !mayBeTurnedDown && sent.some((each) => each.startsWith(wayOf(form, submitter)));
  }
}
