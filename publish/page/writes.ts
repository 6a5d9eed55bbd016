/* Judges the writes that the watcher reports, on an added site. */
import { carries, type PageWrite, readWrite } from '../model/carrying';
import type { ToGuard, ToWatcher } from '../model/channel';
import { isOvertaken, type WriteFacts, type WriteRole } from '../model/ledger';
import { toDraftText } from '../model/letters';
import { readReplyText } from '../model/replies';
import { tellWatcher } from './channel';
import { aimedAt, BUTTONS, isSideButton } from './controls';
import { addressOf } from './form';
import type { Gate } from './gate';
import { address } from './link';
import type { Session } from './session';
import type { ShortPosts } from './short-posts';

/** A write that begins this soon after a click is taken to be that click's. */
const CAUSE_MS = 1_000;
const FOLLOW_MS = 300;
const MAX_PRELUDES = 100;

export interface Entered {
  gate: Gate;
  role: WriteRole;
}

export class Writes {
  #mode?: string;
  #cause?: { kind: WriteFacts['cause']; at: number };
  readonly #followed = new Map<string, Gate>();
  /** The other writes since the last press, and those of them that are under way. */
  #others: string[] = [];
  readonly #preludes = new Set<string>();
  /** Says whether a form that a script submits may go. */
  onFormSubmit: (form: HTMLFormElement) => boolean = () => true;
  question: WriteFacts['question'];

  constructor(
    private readonly session: Session,
    private readonly short: ShortPosts,
    private readonly channel: HTMLElement,
    signal: AbortSignal,
  ) {
    channel.addEventListener('to-guard', (event) => this.#take(JSON.parse((event as CustomEvent).detail)), { signal });
    const onForm = (event: Event): void => {
      if (!this.onFormSubmit((event as MouseEvent).relatedTarget as HTMLFormElement)) event.preventDefault();
    };
    channel.addEventListener('form', onForm, { signal });
  }

  #tell(message: ToWatcher): void {
    tellWatcher(this.channel, message);
  }

  /** Runs whenever anything changes. */
  update(): void {
    const gates = this.session.setup?.page.isGeneric ? this.session.allGates : [];
    const { short } = this;
    const hasPress = short.ledger.hasPress || gates.some(({ ledger }) => ledger.hasPress);
    const isOn = this.session.watchesWrites && (gates.length > 0 || short.isWrittenIn);
    const mode = isOn ? (hasPress ? 'hold' : 'look') : 'off';
    if (mode !== this.#mode) this.#tell({ type: 'mode', mode });
    this.#mode = mode;
  }

  notePress(): void {
    this.#cause = undefined;
    this.#others = [];
    this.update();
  }

  /** Takes a click or a key that was no press. */
  noteAct(event: Event): void {
    const { page } = this.session.setup ?? {};
    const isAct =
      event.type === 'click' ||
      (event.type === 'keydown' && (event as KeyboardEvent).key === 'Enter' && (event as KeyboardEvent).ctrlKey);
    const button = isAct && page?.isGeneric ? aimedAt(event).find((element) => element.matches(BUTTONS)) : undefined;
    if (!button && !(isAct && event.type === 'keydown')) return;
    const isSide =
      button &&
      this.session.gates.some(({ editor }) => editor.container.contains(button) && isSideButton(button, editor.page));
    const form = (button as HTMLButtonElement | undefined)?.form;
    const isOtherForm = form && !this.session.gates.some(({ editor }) => editor.container.contains(form));
    this.#cause = { kind: isSide ? 'side-control' : isOtherForm ? 'other-form' : 'other', at: performance.now() };
  }

  /** An editor's form that goes by any button but the final one is a preview or a draft. */
  noteSideForm(form: HTMLFormElement): void {
    const isEditor = this.session.gates.some(({ editor }) => editor.container === form);
    if (isEditor) this.#cause = { kind: 'side-control', at: performance.now() };
  }

  /** What the press has set off that is not the publish. Undefined while any of that is still under way. */
  settledWrites(): string[] | undefined {
    return this.#preludes.size > 0 ? undefined : this.#others;
  }

  /** Finds the editor that a write is about, and enters it there. */
  enter(id: string, write: PageWrite & { hasLeft?: boolean }, form?: HTMLFormElement): Entered | undefined {
    const { session } = this;
    const gates = session.allGates.sort((a, b) => b.pressedAt - a.pressedAt);
    const texts = gates.map((gate) => (session.gates.includes(gate) ? gate.editor.text() : toDraftText('', [])));
    const content = readWrite(
      write,
      texts.flatMap(({ title, bodies }) => [title, ...bodies]),
    );
    const gate =
      gates.find(({ editor }) => editor.container === form) ??
      gates.find(({ ledger }) => ledger.knows(content)) ??
      gates.find((_, at) => texts[at] && carries(content, texts[at])) ??
      gates[0];
    const text = gate && texts[gates.indexOf(gate)];
    if (!gate || !text) return undefined;
    const { container } = gate.editor;
    const isToForm = container.hasAttribute('action') && addressOf(container)?.href === write.url;
    const own = form === container ? 'form' : isToForm && !form ? 'address' : undefined;
    const role = gate.ledger.enter(
      { ...content, id, method: write.method, url: write.url, own, hasLeft: write.hasLeft },
      {
        text,
        cause: this.#cause && performance.now() - this.#cause.at < CAUSE_MS ? this.#cause.kind : undefined,
        itemIds: gate.view?.draft.itemIds ?? [],
        attemptOf: (attemptId) => session.resultOf(attemptId)?.attempt,
        question: this.question,
      },
    );
    return { gate, role };
  }

  /** Stops a repeat, and a late publish that another tab has got ahead of. Says whether it did. */
  stops({ gate, role }: Entered): boolean {
    const { session } = this;
    const attemptOf: WriteFacts['attemptOf'] = (attemptId) => session.resultOf(attemptId)?.attempt;
    if (role.role !== 'repeat' && !isOvertaken(role, gate.view?.verdict, attemptOf)) return false;
    gate.noteStop();
    void session.tell({
      type: 'stopped',
      editorId: gate.editor.id,
      attemptId: role.role === 'repeat' ? role.attemptId : undefined,
    });
    return true;
  }

  /** Tells the background of a write that is leaving. */
  report({ gate, role }: Entered, id: string, url: string, isForm: boolean): void {
    const { session } = this;
    if (role.role === 'publish' && !role.joins)
      void session.tell({
        type: 'sent',
        attemptId: role.attemptId,
        id,
        url: address(url),
        formAt: isForm ? Date.now() : undefined,
      });
    if (role.role !== 'save' || gate.editor.saved) return;
    gate.editor.saved = true;
    void session.tell({ type: 'saved', draft: gate.draft() });
  }

  #takeReply({ id, status, text }: Extract<ToGuard, { type: 'reply' }>): void {
    const { session, short } = this;
    const body = readReplyText(text);
    const { outcome, link } = body;
    const isShort = short.ledger.answer(id, { status, refused: outcome === 'refused' && status < 400 });
    const answer = isShort
      ? { attemptId: id, id, status, outcome }
      : this.#followed.get(id)?.ledger.answer(id, status, body);
    this.#followed.delete(id);
    if (answer) void session.tell({ type: 'answered', ...answer });
    if (answer && link && URL.canParse(link, location.href))
      session.links.set(answer.attemptId, new URL(link, location.href).href);
    // What an upload was holding back follows at once.
    if (this.#preludes.has(id)) setTimeout(() => this.#preludes.delete(id) && session.onChange(), FOLLOW_MS);
    if (answer) session.onChange();
  }

  /** Says whether the write was a short post's. */
  #takeShort(write: Extract<ToGuard, { type: 'write' }>): boolean {
    const decided = this.short.decide(write);
    if (!decided || write.hasLeft) return false;
    if (decided.role === 'repeat') this.short.noteStop(decided.attemptId, decided.writing.box);
    else this.short.post(decided, write.id, write.url, false);
    this.#tell(
      decided.role === 'repeat'
        ? { type: 'decision', action: 'stop', of: decided.of }
        : { type: 'decision', action: 'follow' },
    );
    return true;
  }

  #take(message: ToGuard): void {
    if (message.type === 'reply') this.#takeReply(message);
    else if (!this.#takeShort(message)) this.#takeWrite(message);
  }

  #takeWrite(message: Extract<ToGuard, { type: 'write' }>): void {
    const { id } = message;
    const entered = this.enter(id, message);
    if (!entered) return;
    const { gate, role } = entered;
    this.#others = [...this.#others, address(message.url)].slice(-MAX_PRELUDES);
    if (this.stops(entered)) {
      this.#tell({ type: 'decision', action: 'stop', of: role.role === 'repeat' ? role.of : undefined });
      return;
    }
    this.report(entered, id, message.url, false);
    const isPending = gate.unrecorded || this.session.resultOf(gate.attemptId)?.attempt.state === 'submitting';
    if (role.role === 'other' || message.hasLeft || (role.role === 'prelude' && !isPending)) return;
    if (role.role === 'prelude') this.#preludes.add(id);
    this.#followed.set(id, gate);
    this.#tell({ type: 'decision', action: 'follow' });
  }
}
