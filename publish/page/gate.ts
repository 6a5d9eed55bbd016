import { SAVE_SIGNAL } from '../../core/page-description';
import { Ledger } from '../model/ledger';
import type { PageBody, PageDraft, PageText, Press, Report } from '../model/messages';
import { type Clearance, clearanceOf, IDLE, nextPress, type PressInput, type PressOutput } from '../model/press';
import { type Arming, type EditorView, type Verdict, verdictHolds } from '../model/view';
import { aimedAt, isFinalControl, publishingElement } from './controls';
import type { Editor } from './editor';
import { controlOf } from './form';
import { Gesture, startsPress, swallow } from './gesture';
import { snapshotOf } from './kept-text';
import { address, send } from './link';
import { isConnected } from './scope';
import type { Session } from './session';

type Summary = Omit<Report['editors'][number], 'body'>;

const ASK_AGAIN_MS = 100;

/** One editor's gate. It turns the page's events into the presses of model/press.ts, and does what that says. */
export class Gate {
  state = IDLE;
  arming: Arming = 'nothing';
  readonly ledger = new Ledger();
  /** A press that went through, until the background has recorded it. */
  unrecorded?: Press;
  /** The attempt of the last press that went through, and when that was. */
  attemptId?: string;
  pressedAt = 0;
  /** The press that went through, while more of its events may come. */
  #passed?: Gesture;
  /** The press that is held or was stopped, and the revision of the body at its start. */
  #kept?: Gesture;
  #keptRevision?: number;
  /** The page's own second submit, made after it cancelled the user's. */
  #resubmit?: Gesture;
  #reported?: Summary;
  /** The body as it can be given back, read with each report so that the click need not read it. */
  #snapshot?: { revision: number; text: PageText };
  #replaying?: string;
  /** The guard is at fault, and the user has let one press go without it. */
  #isUnguarded = false;

  constructor(
    private readonly session: Session,
    readonly editor: Editor,
  ) {}

  get view(): EditorView | undefined {
    return this.session.view.editors.find(({ draft }) => draft.editorId === this.editor.id);
  }

  draft(): PageDraft {
    return this.editor.draft();
  }

  scan(): void {
    this.editor.scan();
    this.arming = this.editor.arming();
  }

  summary(): Summary {
    return { arming: this.arming, draft: this.draft(), revision: this.editor.revision() };
  }

  /** Gives the body, where the background has yet to measure it. */
  noteReported(summary: Summary): PageBody | undefined {
    this.#reported = summary;
    this.#snapshotAt(summary.revision);
    const isMeasured = this.view?.revision === summary.revision;
    return isMeasured ? undefined : this.editor.body(this.session.setup?.passive === true);
  }

  #snapshotAt(revision = this.editor.revision()): PageText {
    if (this.#snapshot?.revision !== revision)
      this.#snapshot = { revision, text: snapshotOf(this.editor.title, this.editor.parts) };
    return this.#snapshot.text;
  }

  noteRecorded(permit: string): void {
    if (this.unrecorded?.permit === permit) this.unrecorded = undefined;
  }

  /** The verdict, if it is about the draft as it stands, with at least this revision of its body. */
  verdict(revision = this.editor.revision(), draft = this.draft()): Verdict | undefined {
    const { view } = this;
    if (!view) return undefined;
    if (view.verdict?.kind === 'update' && view.verdict.isShown && this.arming !== 'update') return undefined;
    // An edit stays an edit, whatever is typed into it.
    if (view.verdict?.kind === 'update' && this.#reported?.arming === 'armed') return view.verdict;
    // Once another title has been reported, the permit for this one may go to another tab.
    if (!verdictHolds(view, draft, revision) || this.#reported?.draft.title !== draft.title) return undefined;
    const isUsed = view.verdict?.kind === 'ready' && view.verdict.permit === this.attemptId;
    return isUsed && view.verdict?.kind === 'ready' ? { ...view.verdict, permit: undefined } : view.verdict;
  }

  lacksPermit(): boolean {
    const verdict = this.verdict();
    return verdict?.kind === 'ready' && !verdict.permit;
  }

  isMidPress(): boolean {
    return this.#passed?.ended === false || (this.state.name === 'stopped' && this.#kept?.ended === false);
  }

  /** A press can end anywhere, on the overlay too. */
  follow(event: Event): void {
    for (const gesture of [this.#passed, this.#kept]) if (gesture && !gesture.ended) gesture.follow(event);
  }

  /** Says whether the event was of a press of this editor's. */
  handle(event: Event): boolean {
    if (event.type === this.#replaying) {
      this.#replaying = undefined;
      return true;
    }
    const element = this.#publishingElement(event);
    if (!element) return false;
    if (this.#kept?.ended === false && this.#kept.admits(event)) swallow(event);
    else if (this.state.name === 'held' || !(this.#passed?.admits(event) || this.#finishesPress(event)))
      this.#press(event, element);
    return true;
  }

  #publishingElement(event: Event): Element | undefined {
    const { editor, arming, session } = this;
    if (session.view.idle && arming !== 'armed' && arming !== 'no-title') return undefined;
    const { scope } = editor;
    const isInside = (aimed: Element): boolean =>
      !scope || scope.contains(aimed) || (aimed as HTMLButtonElement).form === scope;
    const mayBeOwn = !scope || event.type === 'submit' || aimedAt(event).some(isInside);
    const element = mayBeOwn && publishingElement(event, editor.page, editor.control);
    // A shortcut names the control wherever it is pressed.
    if (
      !element ||
      !isInside(element === editor.control && event.type.startsWith('key') ? (event.target as Element) : element)
    )
      return undefined;
    return editor.updates(element) || editor.isEarlierStep() ? undefined : element;
  }

  /**
   * Where the writes are watched, a page may check first and then submit by script: a second write would be stopped.
   */
  #finishesPress({ type }: Event): boolean {
    const { attemptId = '', unrecorded, session } = this;
    const isPending = unrecorded || session.resultOf(attemptId)?.attempt.state === 'submitting';
    return Boolean(type === 'submit' && this.editor.page.isGeneric && isPending && !this.ledger.hasSent(attemptId));
  }

  #clearance(element: Element, revision: number | undefined, draft: PageDraft): Clearance {
    const { session } = this;
    if (!isConnected()) session.fault = 'disconnected';
    if (this.#isUnguarded) return 'update';
    const verdict = this.verdict(revision, draft);
    const last = session.resultOf(this.attemptId)?.attempt;
    return clearanceOf({
      verdict,
      isDown: session.fault !== undefined,
      isAnswered: verdict?.kind === 'locked' && this.ledger.isAnswered(verdict.attempt.id),
      isBehind: Boolean(this.unrecorded) || (last !== undefined && !last.request && this.ledger.hasSent(last.id)),
      inputs: draft.inputs,
      control: controlOf(element),
    });
  }

  #step(input: PressInput): PressOutput {
    const output = nextPress(this.state, input);
    this.state = output.state;
    return output;
  }

  #press(event: Event, element: Element): void {
    const isHeld = this.state.name === 'held';
    // The post may have been switched back to a draft since the last look.
    if (this.arming === 'update') this.scan();
    // A script can change lines that CodeMirror does not draw.
    const revision = this.editor.revision(!event.isTrusted && startsPress(event) && !isHeld && !this.#passed);
    const draft = this.draft();
    const clearance = this.#clearance(element, revision, draft);
    const isFree =
      !isHeld && (clearance === 'update' || (clearance !== 'stop' && this.verdict(revision, draft)?.kind === 'ready'));
    const isDisabled = element.matches(':disabled, [aria-disabled="true"]') && event.type !== 'submit';
    if (isFree && (!startsPress(event) || isDisabled)) return;
    // An auto-repeating key is never a new press, and of a press that joins a held one only the click counts.
    if (!startsPress(event) || (event as KeyboardEvent).repeat || (isHeld && event.type !== 'click')) {
      if (clearance === 'update' && !isHeld) return;
      swallow(event);
      if (event.type === 'keydown' && !isHeld) event.preventDefault();
      return;
    }
    this.session.activate(this);
    const { action } = this.#step({ type: 'press', clearance });
    if (action === 'swallow' || action === 'hold') swallow(event);
    if (action === 'swallow') return;
    const gesture = new Gesture(event, element, () => this.session.onChange());
    if (action === 'hold') this.#hold(gesture, revision);
    else this.#pass(gesture, clearance, draft, revision);
  }

  #hold(gesture: Gesture, revision: number): void {
    const wasCancelled = this.#passed?.byPerson && this.#passed.events.at(-1)?.defaultPrevented;
    if (wasCancelled && !gesture.byPerson) this.#resubmit = gesture;
    this.#kept = gesture;
    this.#keptRevision = revision;
    this.session.onChange();
  }

  /** Uses the permit. The message leaves before the page can navigate. */
  #pass(gesture: Gesture, clearance: Clearance, draft: PageDraft, revision: number | undefined): void {
    const { editor, session } = this;
    const verdict = this.verdict(revision, draft);
    this.#kept = undefined;
    this.#isUnguarded = false;
    this.#passed = gesture;
    if (clearance !== 'permit' || verdict?.kind !== 'ready' || !verdict.permit) return;
    const { permit } = verdict;
    this.attemptId = permit;
    this.pressedAt = Date.now();
    this.unrecorded = { permit, draft, url: address(), at: this.pressedAt, control: controlOf(gesture.element) };
    void session.tell({ type: 'press', ...this.unrecorded });
    if (editor.page.isGeneric) this.ledger.press(permit, editor.text());
    // Taken now, because the page may empty its editor; sent later, so that the click does not wait for it.
    const kept = {
      editorId: editor.id,
      attemptId: permit,
      url: address(),
      text: { ...this.#snapshotAt(revision), title: draft.title },
    };
    setTimeout(() => send({ type: 'keep', ...kept, editor: session.setup?.passive ? undefined : editor.kind }));
    editor.notePress(gesture.element);
    session.onPass(this);
  }

  /** Decides the held press, if its verdict is in. Runs whenever anything changes. */
  resolve(): void {
    const state = this.session.resultOf(this.attemptId)?.attempt.state;
    if (this.#passed?.ended && !this.unrecorded && state !== 'submitting') {
      this.#passed = undefined;
      this.#step({ type: 'settled' });
      if (state === 'not-sent' && this.#resubmit && this.#resubmit === this.#kept) this.#step({ type: 'wanted' });
      this.#resubmit = undefined;
    }
    if (this.state.name === 'held' && this.#kept) this.#decide(this.#kept);
  }

  #decide(held: Gesture): void {
    const { session, editor } = this;
    const draft = this.draft();
    // The revision is that of the press: a page whose body never stops changing must not keep it waiting.
    const revision = this.#keptRevision;
    const clearance = this.#clearance(held.element, revision, draft);
    const element = held.element.isConnected ? held.element : editor.control;
    const isClicked = held.ended || held.events.some(({ type }) => type === 'click' || type === 'submit');
    const isPassive = session.setup?.passive === true;
    const mayReplay = Boolean(element && isFinalControl(element, editor.page) && !(isPassive && isClicked));
    const { action, stopped = 0 } = this.#step({ type: 'verdict', clearance, mayReplay });
    const verdict = this.verdict(revision, draft);
    if (action === 'ask' && verdict?.kind !== 'checking' && !session.view.idle && !this.#isAsking) this.#ask();
    if (action === 'replay' && element) {
      this.#pass(held, clearance, draft, revision);
      // The overlay must be out of the way first.
      session.onChange();
      if (!isPassive) held.replay(element, (type) => (this.#replaying = type));
      this.#replaying = undefined;
    }
    // The editor's save is waiting on this press.
    if (action !== 'ask' && action !== 'replay' && held.element.localName === SAVE_SIGNAL)
      held.element.dispatchEvent(new Event('cancel'));
    if (action !== 'ask') this.#keptRevision = undefined;
    const attemptId = clearance === 'stop' && verdict?.kind === 'ready' ? verdict.answers?.id : undefined;
    if (!session.fault)
      for (let count = 0; count < stopped; count++)
        void session.tell({ type: 'stopped', editorId: editor.id, attemptId });
  }

  #isAsking = false;

  /** While another tab gives its permit back, the answer is "not yet", and the permit comes unasked. */
  #ask(): void {
    this.#isAsking = true;
    this.session.activate(this);
    void this.session.report(true, true);
    setTimeout(() => {
      this.#isAsking = false;
      this.session.onChange();
    }, ASK_AGAIN_MS);
  }

  /** A write was stopped, or a click on the overlay was meant for the control. */
  noteStop(): void {
    this.#step({ type: 'request-stopped' });
  }

  close(): void {
    this.#step({ type: 'closed' });
  }

  /** The user wants the stopped press after all. */
  async publishAgain(titleRepeats?: boolean): Promise<void> {
    await this.session.tell({ type: 'override', editorId: this.editor.id, titleRepeats });
    this.#step({ type: 'wanted' });
    this.session.onChange();
  }

  async publishUnguarded(): Promise<void> {
    await send({ type: 'bypass' });
    this.#isUnguarded = true;
    this.#step({ type: 'wanted' });
    this.session.onChange();
  }
}
