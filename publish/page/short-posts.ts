/* Comments, replies and messages: turns the page's events and writes into those of model/short-posts.ts. */
import { storedAddress } from '../../core/address';
import { fingerprint } from '../../core/fingerprint';
import { MAX_BODY_LENGTH, MAX_EDITORS } from '../../core/limits';
import { alwaysUpdates } from '../../core/page-description';
import { isOpen } from '../../core/states';
import { carriesLetters, type PageWrite, readWrite, type WriteContent } from '../model/carrying';
import { countCopies } from '../model/copies';
import { isMostlyIn, lettersOf } from '../model/letters';
import type { PageText } from '../model/messages';
import { type ShortFacts, ShortLedger, type ShortRole, type Writing } from '../model/short-posts';
import type { Result } from '../model/view';
import { boxAt, boxesFor, boxesIn, boxText, framedBoxes, innermost, noteServed, servedText, takesPosts } from './boxes';
import { isShadowRoot, textNodesOf } from './dom';
import { FIELD_EVENTS } from './events';
import { Gesture, startsPress, swallow } from './gesture';
import { snapshotOf } from './kept-text';
import { address, send } from './link';
import type { MissedEvent } from './scope';
import type { Session } from './session';
import { addsText, controlOfPress, isEditOf, isSideControl, isSideWrite, offersPreview } from './short-presses';

/** Long enough to read the line, and to take its offer. */
const LINE_MS = 12_000;

export type Decided = ShortRole<Element> & { way: string };

export class ShortPosts {
  readonly ledger = new ShortLedger<Element>();
  /** The repeat that was stopped last, while its line shows. */
  stopped?: { attemptId: string; box: Element };
  /** A post that the background has yet to record. */
  unrecorded?: string;
  /** The boxes that the user has come to, with whether each was written in since it last sent. */
  readonly #known = new Map<Element, boolean>();
  readonly #captured = new WeakMap<Writing, { text: PageText; copies: number }>();
  /** By attempt, what was posted from this document. */
  readonly posted = new Map<string, { box: Element; text: PageText; copies: number }>();
  #gesture?: { gesture: Gesture; isStopped: boolean };
  #sideAt = -Infinity;
  /** While a missed event is being taken, what the boxes held at it. */
  #then?: MissedEvent['boxes'];
  #lineTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly session: Session,
    /** Has the guard's listeners added where the window's hear nothing: in an editor's frame or a shadow root. */
    private readonly listenIn: (root: Node | Window) => void,
  ) {}

  /** What was pressed last, which no card may cover. */
  get control(): Element | undefined {
    return this.#gesture?.gesture.element;
  }

  get isWrittenIn(): boolean {
    return this.#known.size > 0 || this.ledger.hasPress;
  }

  #facts(): ShortFacts {
    const { session } = this;
    const { recent } = session.view;
    return {
      now: performance.now(),
      place: storedAddress(location.href).replace(/#(?!!?\/).*/, ''),
      recent,
      attemptOf: (attemptId) => session.resultOf(attemptId)?.attempt ?? recent.find(({ id }) => id === attemptId),
    };
  }

  #textOf(box: Element): string {
    return this.#then?.get(box)?.text ?? boxText(box);
  }

  /** Takes an event that the loader has noted. The writes that it set off are still waiting. */
  catchUp({ event, boxes }: MissedEvent): void {
    this.#then = boxes;
    if (FIELD_EVENTS.includes(event.type)) this.noteField(event);
    else this.handle(event);
    this.#then = undefined;
  }

  #isOwn(box: Element): boolean {
    const { gates, view } = this.session;
    // While an article's result is open, a line that the site asks for is a step of that, such as a captcha.
    const isAwaited = ({ attempt, dismissed }: Result): boolean =>
      !attempt.quiet && !dismissed && isOpen(attempt.state);
    if (box.matches('input') && (gates.some(({ unrecorded }) => unrecorded) || view.results.some(isAwaited)))
      return false;
    const gate = gates.find(({ editor }) => editor.owns(box));
    // A form that edits an item may add something too, as a tracker's adds a note.
    const isAddition = gate?.arming === 'update' && !alwaysUpdates(gate.editor.page) && addsText(box);
    return (!gate || isAddition) && takesPosts(box);
  }

  /** The focus has gone into a frame, whose events this window does not hear. */
  noteBlur(): void {
    if (document.activeElement?.localName !== 'iframe') return;
    for (const box of framedBoxes()) {
      noteServed(box, false);
      this.listenIn(box.ownerDocument.defaultView ?? box.ownerDocument);
    }
  }

  /** Takes `focusin`, `beforeinput`, `input` and `change`. */
  noteField(event: Event): void {
    const target = innermost(event);
    const box = boxAt(target);
    if (box) noteServed(box, event.type === 'input', this.#then?.get(box)?.text);
    if (event.type === 'focusin' || !this.session.watchesWrites) return;
    if (!box || !this.#isOwn(box)) {
      this.ledger.noteTouched();
      return;
    }
    const { inputType = '', data } = event as InputEvent;
    if (event.type === 'change') return;
    // A page that puts the text back after a failure raises this event too.
    const sent = this.ledger.sentFrom(box);
    const isPutBack = !event.isTrusted && sent && !(sent.reply?.status && sent.reply.status < 400);
    const isBreak = /^insert(?:LineBreak|Paragraph)$/.test(inputType) || (data && !data.trim());
    if (isPutBack || (sent && isBreak)) return;
    const isFirst = !this.#known.has(box);
    this.#known.set(box, true);
    this.ledger.noteWritten(box, () => lettersOf(this.#textOf(box)));
    if (box.matches('input')) this.ledger.noteTouched();
    if (isShadowRoot(box.getRootNode())) this.listenIn(box.getRootNode());
    if (isFirst || this.stopped) this.closeLine();
    this.session.noteWriting();
  }

  closeLine(): void {
    this.stopped = undefined;
    this.session.onChange();
  }

  /** The boxes that hold text, with its letters. */
  #filled(near?: Element): [Element, string][] {
    for (const box of this.#known.keys()) if (!box.isConnected) this.#known.delete(box);
    const boxes = new Set(this.#then?.keys() ?? [...this.#known.keys(), ...(near ? boxesFor(near) : [])]);
    const filled = [...boxes].filter((box) => this.#textOf(box).trim() && this.#isOwn(box)).slice(0, MAX_EDITORS);
    return filled.map((box): [Element, string] => [box, lettersOf(this.#textOf(box))]).filter(([, letters]) => letters);
  }

  #notePress(box: Element, letters: string, control: unknown): void {
    const source = this.#textOf(box);
    const isServed = servedText(box) !== '' && !offersPreview(box);
    const held = { box, letters, body: fingerprint(source), isTyped: this.#known.get(box) === true, isServed };
    const writing = this.ledger.press(held, control, performance.now());
    if (this.#captured.has(writing)) return;
    // Now, because the page may empty the box, and draw the post, before it sends.
    const text = snapshotOf(undefined, [box]);
    const then = this.#then?.get(box);
    if (then) text.text = source.slice(0, MAX_BODY_LENGTH);
    if (then && text.html !== undefined) text.html = then.html?.slice(0, MAX_BODY_LENGTH);
    const copies = countCopies(then?.shown ?? textNodesOf(document, source), source);
    const isLost = (id: string): boolean =>
      ['released', 'failed'].includes(this.session.resultOf(id)?.attempt.state ?? '');
    // An equal post of this page's own may be stored and not yet drawn.
    const own = [...this.posted].findLast(([id, each]) => each.text.text === text.text && !isLost(id))?.[1];
    this.#captured.set(writing, { text, copies: Math.max(copies, own ? own.copies + 1 : 0) });
  }

  /** Takes an event that was no press of an article's. */
  handle(event: Event): void {
    const current = this.#gesture;
    if (current && !current.gesture.ended) {
      current.gesture.follow(event);
      if (!(event as KeyboardEvent).repeat && current.gesture.admits(event)) {
        if (current.isStopped) swallow(event);
        return;
      }
    }
    if (!startsPress(event) || !this.session.watchesWrites) return;
    const pressed = controlOfPress(event, this.#known.size > 0);
    if (!pressed) return;
    const { control, element, box: only } = pressed;
    const boxes = only ? this.#filled(only).filter(([box]) => box === only) : this.#filled(element);
    if (boxes.length === 0) return;
    const isSide = isSideControl(element);
    this.#sideAt = isSide ? performance.now() : -Infinity;
    const facts = this.#facts();
    const repeats = isSide ? [] : boxes.map(([box, letters]) => this.ledger.repeatedBy(box, letters, control, facts));
    const at = repeats.findIndex(Boolean);
    // One button may serve several boxes.
    const isStopped =
      at >= 0 &&
      boxes.every(([box], each) => repeats[each] || !this.#known.get(box) || !element.closest('form')?.contains(box));
    this.#gesture = { gesture: new Gesture(event, element, () => undefined), isStopped };
    if (isStopped) {
      swallow(event);
      if (only) event.preventDefault();
      this.noteStop(repeats[at] ?? '', boxes[at]?.[0] ?? element);
    } else if (!isSide) {
      for (const [box, letters] of boxes) if (!isEditOf(box, element)) this.#notePress(box, letters, control);
      this.session.onChange();
    }
  }

  /** `form.submit()` with no press before it, as from a script. */
  noteSubmit(form: HTMLFormElement): void {
    if (this.#gesture?.gesture.ended === false) return;
    for (const [box, letters] of this.#filled(form))
      if (form.contains(box) && !isEditOf(box, form)) this.#notePress(box, letters, form);
  }

  /** Says what a write that is about to leave is to the boxes, if anything. */
  decide(write: PageWrite): Decided | undefined {
    if (!this.isWrittenIn || !['POST', 'SOCKET'].includes(write.method)) return undefined;
    const filled = this.#filled();
    const content = readWrite(write, [...this.ledger.letters, ...filled.map(([, letters]) => letters)]);
    const facts = this.#facts();
    if (facts.now - this.#sideAt < 1_000 || isSideWrite(content, this.#gesture?.gesture.element)) return undefined;
    const role = this.ledger.roleOf(content, facts);
    // A press may begin before it is known that its box is an article's.
    if (role?.writing.box.isConnected && !this.#isOwn(role.writing.box)) return undefined;
    const isNewer = ([, letters]: [Element, string]): boolean => this.#holdsMore(content, letters, role?.writing);
    if (!filled.some(isNewer)) return role && { ...role, way: content.way };
    this.ledger.noteRoutine(content);
    return undefined;
  }

  /** Whether a write holds a box's text as it is now, which nobody has pressed. */
  #holdsMore(write: WriteContent, letters: string, pressed: Writing | undefined): boolean {
    const isUnpressed = !this.ledger.letters.includes(letters) && letters.length > (pressed?.letters.length ?? 0);
    return isUnpressed && write.letters.includes(letters) && carriesLetters(write, letters);
  }

  noteStop(attemptId: string, box: Element): void {
    this.stopped = { attemptId, box };
    clearTimeout(this.#lineTimer);
    this.#lineTimer = setTimeout(() => this.closeLine(), LINE_MS);
    void this.session.tell({ type: 'stopped', attemptId });
  }

  /** Tells the background of a post that is leaving. */
  post(decided: Extract<Decided, { role: 'post' }>, id: string, url: string, isForm: boolean): void {
    const { session } = this;
    const { writing, key, way } = decided;
    const { text, copies = 0 } = this.#captured.get(writing) ?? {};
    this.ledger.noteSent(decided, way, id, performance.now());
    this.#known.set(writing.box, this.#known.get(writing.box) === true && writing.isOver === true);
    this.stopped = undefined;
    this.unrecorded = id;
    if (text) this.posted.set(id, { box: writing.box, text, copies });
    for (const old of [...this.posted.keys()].slice(0, -MAX_EDITORS)) this.posted.delete(old);
    const sent = { url: address(url), formAt: isForm ? Date.now() : undefined };
    session.noteWriting();
    void session
      .tell({ type: 'posted', id, documentId: session.documentId, url: address(), key, copies, sent })
      .then(() => {
        if (this.unrecorded === id) this.unrecorded = undefined;
        session.onChange();
      });
    if (text) void send({ type: 'keep', editorId: id, attemptId: id, url: address(), text });
    session.onChange();
  }

  /** Whether the page shows a post of this document's more often than at its press. */
  shows(attemptId: string): boolean {
    const { text, copies = 0 } = this.posted.get(attemptId) ?? {};
    return text !== undefined && countCopies(textNodesOf(document, text.text), text.text) > copies;
  }

  /** Whether the post's text is still in its box or, on a page that the site has served anew, in any. */
  stillHolds(attemptId: string): boolean {
    const { box, text } = this.posted.get(attemptId) ?? {};
    if (!box) return boxesIn(document).some((each) => !each.matches('input') && servedText(each) !== '');
    return box.isConnected && isMostlyIn(lettersOf(boxText(box)), lettersOf(text?.text ?? ''));
  }
}
