/* Forms that the browser itself sends, on an added site: an editor's, and the further steps that the site asks for. */
import { isOpen } from '../../core/states';
import { isSameAddress } from '../model/blocks';
import type { Result } from '../model/view';
import { isVisible, whileInPage } from './dom';
import { randomId } from './editor';
import { addressOf, entriesOf, isPosted } from './form';
import { swallow } from './gesture';
import { address } from './link';
import type { Session } from './session';
import type { Decided, ShortPosts } from './short-posts';
import { isPlainSubmit, isSideControl } from './short-presses';
import { Steps } from './steps';
import type { Writes } from './writes';

type Submitter = HTMLElement | null | undefined;

export class Forms {
  /** Further forms that were stopped, which no editor's gate counts. */
  stops = 0;
  /** A submit event that the page may still cancel. */
  #pending?: SubmitEvent;
  #isResending = false;
  #hasLeft = false;
  #isReloadSafe = false;
  readonly #held = new Set<HTMLFormElement>();
  readonly #steps = new Steps();

  constructor(
    private readonly session: Session,
    private readonly writes: Writes,
    private readonly short: ShortPosts,
  ) {
    writes.onFormSubmit = (form) => {
      if (this.#isWatched(form) && !this.#isResending) short.noteSubmit(form);
      const send = (): void => {
        if (!this.#stops(form) && this.#leave(form)) HTMLFormElement.prototype.submit.call(form);
      };
      return !this.#isWatched(form) || (!this.#stops(form) && !this.#holds(form, undefined, send) && this.#leave(form));
    };
  }

  /** A form that is sent on after a hold has passed the gate already. */
  get isResending(): boolean {
    return this.#isResending;
  }

  /** Runs whenever anything changes. */
  update(): void {
    if (this.#isReloadSafe || !this.session.view.results.some(({ isUnblocked }) => isUnblocked)) return;
    this.#isReloadSafe = true;
    // The browser then forgets that the page was posted, and reloads it with a GET.
    history.replaceState(history.state, '');
  }

  #isWatched(form: HTMLFormElement, submitter?: Submitter): boolean {
    return (
      this.session.watchesWrites && isPosted(form, submitter) && /^http/.test(addressOf(form, submitter)?.href ?? '')
    );
  }

  #hasPlaceToWrite(form: HTMLFormElement): boolean {
    const isEditor = this.session.gates.some(({ editor }) => editor.container === form);
    return isEditor || [...form.querySelectorAll('textarea')].some(isVisible);
  }

  /** The open attempt that this form is the next step of: it is on the site's answer, and has no place to write. */
  #askedBy(form: HTMLFormElement): Result | undefined {
    if (this.#hasPlaceToWrite(form)) return undefined;
    const { results } = this.session.view;
    return results.findLast(({ isAnswer, attempt }) => isAnswer && isOpen(attempt.state) && !attempt.quiet);
  }

  #shortPostOf(form: HTMLFormElement, submitter?: Submitter): Decided | undefined {
    if (!this.short.isWrittenIn || (submitter && isSideControl(submitter))) return undefined;
    const body = entriesOf(form, isPlainSubmit(form, submitter) ? undefined : submitter);
    const hidden = [...form.querySelectorAll('input')].flatMap(({ type, name }) => (type === 'hidden' ? name : []));
    return this.short.decide({ method: 'POST', url: addressOf(form, submitter)?.href ?? '', body, hidden });
  }

  /** Stops a form that would repeat a short post, or a step. */
  #stops(form: HTMLFormElement, submitter?: Submitter): boolean {
    const decided = this.#shortPostOf(form, submitter);
    if (decided?.role !== 'repeat') return this.#stopsStep(form, submitter);
    this.short.noteStop(decided.attemptId, decided.writing.box);
    return true;
  }

  #stopsStep(form: HTMLFormElement, submitter?: Submitter): boolean {
    const { session } = this;
    // Only the latest post's: the next one's page for checking looks the same.
    const result = session.view.results.at(-1);
    if (!result || this.#hasPlaceToWrite(form) || !this.#steps.repeats(result, form, submitter)) return false;
    this.stops++;
    void session.tell({ type: 'stopped', attemptId: result.attempt.id });
    return true;
  }

  /**
   * Holds a form until its address has been opened for it. Before the first view, any address may be closed, and no
   * request is heard.
   */
  #holds(form: HTMLFormElement, submitter: Submitter, send: () => void): boolean {
    const { session } = this;
    const url = addressOf(form, submitter)?.href ?? '';
    const isUnheard = !session.isWatched && this.#shortPostOf(form, submitter) !== undefined;
    const isUnknown = !session.isAnswered && !session.isAsleep;
    const isBlocked = session.view.blocked.some((each) => isSameAddress(each, url));
    if (this.#isResending || !(isUnheard || isUnknown || isBlocked)) return false;
    if (isUnheard) session.noteWriting();
    if (this.#held.has(form)) return true;
    this.#held.add(form);
    void session
      .whenAnswered()
      .then(() => session.tell({ type: 'lend-address', url: address(url) }))
      .then(() => {
        this.#held.delete(form);
        this.#hasLeft = false;
        this.#isResending = true;
        whileInPage(form, send);
        this.#isResending = false;
        if (!this.#hasLeft) void session.tell({ type: 'lend-address' });
      });
    return true;
  }

  /** Enters a form that is leaving. Says whether it may. */
  #leave(form: HTMLFormElement, submitter?: Submitter, canStop = true): boolean {
    const { session, writes } = this;
    const [id, url] = [randomId(), addressOf(form, submitter)?.href ?? ''];
    const attemptId = this.#askedBy(form)?.attempt.id;
    const decided = this.#shortPostOf(form, submitter);
    if (decided?.role === 'post') this.short.post(decided, id, url, true);
    else if (attemptId) {
      const step = this.#steps.enter(attemptId, form, submitter);
      void session.tell({ type: 'sent', attemptId, id, url: address(url), formAt: Date.now(), step });
    } else {
      const entered = writes.enter(id, { method: 'POST', url, body: entriesOf(form, submitter) }, form);
      if (entered && canStop && writes.stops(entered)) return false;
      if (entered) writes.report(entered, id, url, true);
    }
    this.#hasLeft = true;
    return true;
  }

  /** Takes a submit event that the gates have let through. */
  onSubmit(event: SubmitEvent, isPress: boolean): void {
    const form = event.target as HTMLFormElement;
    const { submitter } = event;
    if (!event.isTrusted || !this.#isWatched(form, submitter)) return;
    if (!isPress && !this.#isResending) this.writes.noteSideForm(form);
    const resend = (): void =>
      HTMLFormElement.prototype.requestSubmit.call(form, submitter?.isConnected ? submitter : null);
    if (!this.#stops(form, submitter) && !this.#holds(form, submitter, resend)) this.#pending = event;
    else swallow(event);
  }

  /** The browser gathers a form's data once its submit event has passed every listener and nobody has cancelled it. */
  onFormData({ target }: Event): void {
    const event = this.#pending;
    if (event?.target !== target || event.currentTarget !== null || event.defaultPrevented) return;
    this.#pending = undefined;
    this.#leave(target as HTMLFormElement, event.submitter, false);
  }
}
