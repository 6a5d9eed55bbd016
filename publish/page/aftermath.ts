import { QUIET_MS } from '../../core/limits';
import { isOpen } from '../../core/states';
import type { ChangeLog } from './changes';
import { aimedAt, BUTTONS } from './controls';
import { isVisible, queryAll, textOf } from './dom';
import { Gesture, startsPress, swallow } from './gesture';
import type { Session } from './session';
import { isShowing, readSignals, shortText } from './signals';

const CANCEL =
  /^\s*(?:取\s*消|返回|[关關][闭閉]|否|cancel|close|no|back|отмена|отменить|закрыть|нет|назад|[×✕x])?\s*$/i;

/** An editor's complaint can come a little after the read-back. */
const LINGER_MS = 3_000;
/** Lets a dialog finish appearing. */
const READ_AFTER_MS = 60;

/** What the page does after a press: says nothing, complains, or asks the user something. */
export class Aftermath {
  #reading?: ReturnType<typeof setTimeout>;
  #presses = 0;
  #lingering?: ReturnType<typeof setTimeout>;
  #quietFor?: string;
  #refusalsReadFor?: string;
  readonly #said = new Set<string>();
  #dialog?: { element: Element; isCaptcha: boolean; answer?: Gesture; answeredAt?: number };

  constructor(
    private readonly session: Session,
    private readonly log: ChangeLog,
    private readonly onChange: () => void,
  ) {
    log.onChange = () => {
      this.#reading ??= setTimeout(() => this.#readChanges(), READ_AFTER_MS);
    };
    log.onChange();
  }

  #readChanges(): void {
    this.#reading = undefined;
    const { editor } = this.session;
    readSignals(this.log.take(), [editor?.title, editor?.control], {
      onMessage: (text) => this.#report(text, false),
      onDialog: (element, isCaptcha) => {
        const known = this.#dialog;
        if (known?.element.contains(element) && isShowing(known.element) && known.isCaptcha >= isCaptcha) return;
        this.#dialog = { element, isCaptcha };
        void this.session.tell({ type: 'dialog', text: shortText(element), captcha: isCaptcha });
      },
    });
    this.onChange();
  }

  #report(text: string, refusal: boolean): void {
    if (this.#said.has(text) || this.#said.size > 20) return;
    this.#said.add(text);
    void this.session.tell({ type: 'page-said', text, refusal });
  }

  isDialogShowing(): boolean {
    return isShowing(this.#dialog?.element);
  }

  /** Runs whenever anything changes. */
  update(midPress: boolean): void {
    const { view, editor, unrecorded } = this.session;
    const { result } = view;
    if (this.#presses !== this.log.presses) {
      this.#presses = this.log.presses;
      this.#said.clear();
      this.#dialog = undefined;
    }
    if (unrecorded || (result && editor && isOpen(result.state))) {
      clearTimeout(this.#lingering);
      this.#lingering = undefined;
      this.log.start();
    } else this.#lingering ??= setTimeout(() => this.log.stop(), LINGER_MS);

    // Timed in the page, so that a busy page or a `confirm()` cannot use up the wait.
    if (result?.state === 'submitting' && editor && !midPress && this.#quietFor !== result.id) {
      this.#quietFor = result.id;
      setTimeout(() => this.session.tell({ type: 'quiet', attemptId: result.id }), QUIET_MS);
    }
    const refusals = editor?.page.refusals;
    const isServedAgain =
      result?.reply && editor && editor.openedAt > result.pressedAt && editor.openedAt < result.reply.at + 10_000;
    if (refusals && isServedAgain && document.readyState !== 'loading' && this.#refusalsReadFor !== result.id) {
      this.#refusalsReadFor = result.id;
      const text = queryAll([document], [refusals]).filter(isVisible).map(shortText).join(' ').trim().slice(0, 300);
      const { title, draftId } = editor.draft();
      if (text && (title === result.title || (draftId && draftId === result.draftId))) this.#report(text, true);
    }
  }

  /** A confirmation dialog's button finishes the press, so it too goes through once. Says whether it was one. */
  handleDialog(event: Event): boolean {
    const dialog = this.#dialog;
    if (!dialog || dialog.isCaptcha || !event.composedPath().includes(dialog.element)) return false;
    const button = aimedAt(event).find((element) => element.matches(BUTTONS));
    if (!button || CANCEL.test(textOf(button)) || (event as KeyboardEvent).key === 'Tab') return false;
    if (dialog.answer?.element === button && dialog.answer.admits(event)) return true;

    const { verdict, result } = this.session.view;
    const blocker =
      verdict?.kind === 'locked'
        ? verdict.attempt.id
        : verdict?.kind === 'duplicate' && (verdict.post.attemptId ?? true);
    const isRecent = Date.now() < (dialog.answeredAt ?? 0) + QUIET_MS;
    const isRepeat = dialog.answer?.element === button && (isRecent || Boolean(blocker && result?.request));
    // Another tab may have published while the dialog stood open.
    if (isRepeat || (blocker && result && blocker !== result.id)) {
      swallow(event);
      if (event.type === 'click') void this.session.tell({ type: 'stopped' });
      return true;
    }
    if (startsPress(event))
      Object.assign(dialog, { answer: new Gesture(event, button, this.onChange), answeredAt: Date.now() });
    // Once the request has left, a button that reads like the final control is a repeat for the gate to stop.
    return !result?.request;
  }
}
