import { SILENCE_MS } from '../../core/limits';
import type { Attempt } from '../../core/model';
import { isOpen } from '../../core/states';
import { ERROR_WORDING } from '../../core/wording';
import { ASKED_BY, isNormal } from '../model/replies';
import { ChangeLog } from './changes';
import { BUTTONS } from './controls';
import { Dialog } from './dialog';
import { isVisible, queryAll } from './dom';
import type { Gate } from './gate';
import type { Session } from './session';
import { readSignals, shortText } from './signals';
import type { Writes } from './writes';

/** An editor's complaint can come a little after the read-back. */
const LINGER_MS = 3_000;
/** Lets a dialog finish appearing. */
const READ_AFTER_MS = 60;
const MAX_MESSAGES = 20;

/** It chooses the wording of a card, and nothing else. */
const SOUNDS_LIKE_ERROR = new RegExp(ERROR_WORDING, 'i');

const CONTROLS = `input:not([type="hidden"]), textarea, select, iframe, canvas, [type="submit"], button:not([type])`;

/** What the page does after a press: says nothing, says something, or asks the user for more. */
export class Reaction {
  readonly #log = new ChangeLog();
  #gate?: Gate;
  #reading?: ReturnType<typeof setTimeout>;
  #lingering?: ReturnType<typeof setTimeout>;
  #silence?: { attemptId: string; isDue: boolean; isTold: boolean };
  /** What was told already, of this press. */
  readonly #told = new Set<string>();
  #controlsBefore?: Set<string>;
  dialog?: Dialog;

  constructor(
    private readonly session: Session,
    private readonly writes: Writes,
  ) {
    this.#log.onChange = () => {
      this.#reading ??= setTimeout(() => {
        this.#reading = undefined;
        this.#readChanges();
        session.onChange();
      }, READ_AFTER_MS);
    };
    writes.question = (attemptId) => {
      if (attemptId !== this.#gate?.attemptId) return undefined;
      this.#readChanges();
      return ASKED_BY[this.#question() ?? 'dialog'];
    };
  }

  notePress(gate: Gate): void {
    this.#gate = gate;
    this.#told.clear();
    this.dialog = undefined;
    this.#controlsBefore = gate.editor.page.isGeneric ? new Set(this.#controls().map(nameOf)) : undefined;
    this.#log.start();
  }

  stop(): void {
    this.#log.stop();
  }

  #controls(): Element[] {
    return [...(this.#gate?.editor.container.querySelectorAll(CONTROLS) ?? [])].filter((each) =>
      each.checkVisibility(),
    );
  }

  #attempt(): Attempt | undefined {
    return (this.session.resultOf(this.#gate?.attemptId) ?? this.session.shownResult())?.attempt;
  }

  #isNew(what: string): boolean {
    return this.#told.size < this.#told.add(what).size;
  }

  #readChanges(): void {
    const { editor } = this.#gate ?? this.session.gates[0] ?? {};
    readSignals(this.#log.take(), [editor?.title, editor?.control], {
      onMessage: (text) => this.#say(text, false),
      onDialog: (element, isCaptcha) => {
        if (!this.dialog?.covers(element, isCaptcha)) this.dialog = new Dialog(this.session, element, isCaptcha);
      },
    });
  }

  #say(text: string, isMarked: boolean): void {
    const attemptId = this.#gate?.attemptId ?? this.#attempt()?.id;
    if (!attemptId || this.#told.size > MAX_MESSAGES || !this.#isNew(`said ${text}`)) return;
    const isError = isMarked || SOUNDS_LIKE_ERROR.test(text.replace(this.#attempt()?.title ?? '', ''));
    void this.session.tell({ type: 'page-said', attemptId, text, isError, isMarked });
  }

  /** Timed in the page, so that a busy page or a `confirm()` cannot use up the wait. */
  #noteSilence({ id: attemptId }: Attempt): void {
    if (this.#silence?.attemptId !== attemptId) {
      const silence = { attemptId, isDue: false, isTold: false };
      this.#silence = silence;
      setTimeout(() => {
        silence.isDue = true;
        this.session.onChange();
      }, SILENCE_MS);
    }
    const writes = this.#silence.isDue && !this.#silence.isTold && this.writes.settledWrites();
    if (!writes) return;
    this.#silence.isTold = true;
    void this.session.tell({ type: 'silent', attemptId, writes });
  }

  /** After a normal reply, something new to press or to fill in is the site's next question. */
  #question(): keyof typeof ASKED_BY | undefined {
    const before = this.#controlsBefore;
    const added = before ? this.#controls().filter((each) => !before.has(nameOf(each))) : [];
    if (added.some((each) => each.matches('iframe, canvas'))) return 'challenge';
    return added.length > 0 ? 'control' : this.dialog?.question();
  }

  #noteQuestion({ id: attemptId, request }: Attempt): void {
    const shows = this.#question();
    if (shows && this.#isNew(`asked ${request?.id} ${shows}`))
      void this.session.tell({ type: 'asked', attemptId, shows });
  }

  /** An editor that was served again may say why. */
  #readComplaint({ id, title, draftId, pressedAt }: Attempt): void {
    const gate = this.session.gates.find(({ editor }) => editor.openedAt > pressedAt);
    const selector = gate?.editor.page.refusals;
    if (!selector || document.readyState === 'loading' || !this.#isNew(`complaint ${id}`)) return;
    const text = queryAll([document], [selector]).filter(isVisible).map(shortText).join(' ').trim().slice(0, 300);
    const draft = gate.draft();
    if (text && (draft.title === title || (draftId && draftId === draft.draftId))) this.#say(text, true);
  }

  /** Runs whenever anything changes. */
  update(): void {
    const { session } = this;
    const attempt = this.#attempt();
    const hasEditor = session.gates.length > 0;
    if (this.#gate?.unrecorded || (attempt && hasEditor && isOpen(attempt.state))) {
      clearTimeout(this.#lingering);
      this.#lingering = undefined;
      this.#log.start();
    } else this.#lingering ??= setTimeout(() => this.#log.stop(), LINGER_MS);
    if (!attempt) return;
    if (attempt.state === 'submitting' && this.#gate && !this.#gate.isMidPress()) this.#noteSilence(attempt);
    if (isOpen(attempt.state) && isNormal(attempt.reply)) this.#noteQuestion(attempt);
    if (attempt.reply && session.resultOf(attempt.id)?.isAnswer) this.#readComplaint(attempt);
  }
}

/** The same for a control that the page has drawn anew. */
function nameOf(control: Element): string {
  const caption = control.matches(BUTTONS) ? '' : control.getAttribute('placeholder');
  const twins = [...(control.parentElement?.children ?? [])].filter((each) => each.matches(BUTTONS));
  return [control.localName, control.getAttribute('name'), control.id, caption, twins.indexOf(control)].join();
}
