import type { Attempt } from '../../core/model';
import type { Fault } from '../../runtime/messaging';
import type { PageMessage, Receipt, Report } from '../model/messages';
import { EMPTY_VIEW, type Result, type Setup, type View, withoutPermit } from '../model/view';
import { mayBeWatched } from '../model/watched';
import { WATCH_MS } from '../model/watching';
import { Editor, randomId, readAccount } from './editor';
import { findEditors } from './find-editors';
import { Gate } from './gate';
import { address, send } from './link';
import { isConnected } from './scope';

/** Editors that have left the page are kept this far back, since their press may still send. */
const MAX_RETIRED = 3;
const SAY_WRITING_MS = 60_000;

/** This frame's side of the guard: its editors, and the latest that the background has said of them. */
export class Session {
  documentId = randomId();
  setup?: Setup;
  view: View = EMPTY_VIEW;
  fault?: Fault;
  /** The background has answered once, so it is known whether this page is guarded. */
  isAnswered = false;
  #wroteAt = -Infinity;
  #isWriting = false;
  /** One for each editor. The one that the user last worked in comes first. */
  gates: Gate[] = [];
  retired: Gate[] = [];
  /** By attempt, the address that its reply gave for the post. */
  readonly links = new Map<string, string>();
  #restored = false;
  #reported?: string;
  #isReporting = false;
  readonly #awaitingAnswer: (() => void)[] = [];
  #wantsReport?: { claim: boolean };

  constructor(
    readonly onChange: () => void,
    readonly onPass: (gate: Gate) => void,
    /** The frame says nothing to the background until somebody writes in it. */
    public isAsleep: boolean,
  ) {}

  /** Whether the page's own writes are judged. That cannot wait for the background's first answer. */
  get watchesWrites(): boolean {
    return this.setup ? this.setup.page.isGeneric === true : !this.isAnswered && mayBeWatched(location);
  }

  /** Whether the background hears of this frame's forms, and its view is fresh. */
  get isWatched(): boolean {
    return (
      this.isAnswered &&
      (this.gates.length > 0 || (!this.#isWriting && performance.now() - this.#wroteAt < WATCH_MS / 2))
    );
  }

  noteWriting(): void {
    if (performance.now() - this.#wroteAt < SAY_WRITING_MS) return;
    this.#wroteAt = performance.now();
    this.#isWriting = true;
    this.isAsleep = false;
    void this.report(false, true);
  }

  get allGates(): Gate[] {
    return [...this.gates, ...this.retired];
  }

  resultOf(attemptId: string | undefined): Result | undefined {
    return this.view.results.find(({ attempt }) => attempt.id === attemptId);
  }

  /** The article's result to show: that of the editor in use or, without one, the latest. */
  shownResult(): Result | undefined {
    const shown = this.view.results.filter(({ dismissed, attempt }) => !dismissed && !attempt.quiet);
    const isOwn = ({ attempt }: { attempt: Attempt }): boolean => attempt.editorId === this.gates[0]?.editor.id;
    return shown.findLast(isOwn) ?? shown.at(-1);
  }

  whenAnswered(): Promise<void> {
    return new Promise((resolve) => (this.isAnswered ? resolve() : this.#awaitingAnswer.push(resolve)));
  }

  activate(gate: Gate): void {
    this.gates = [gate, ...this.gates.filter((other) => other !== gate)];
  }

  accept(view: View): void {
    if (view.serial >= this.view.serial) this.view = view;
  }

  giveBack(editorId: string, serial: number): Receipt {
    this.view = withoutPermit(this.view, editorId, serial);
    const gate = this.allGates.find(({ editor }) => editor.id === editorId);
    return { documentId: this.documentId, press: gate?.unrecorded, draft: gate?.draft() };
  }

  /** Resolves to whether the background has taken the message. */
  async tell(message: PageMessage): Promise<boolean> {
    const { documentId } = this;
    const answer = await send(message);
    if (documentId !== this.documentId) return false;
    const { view, setup, fault } = answer.ok
      ? answer.value
      : { fault: answer.fault, view: undefined, setup: undefined };
    if (message.type === 'press' && !fault) for (const gate of this.allGates) gate.noteRecorded(message.permit);
    // A press that was never recorded has no lock but this fault.
    if (fault || (view && !this.allGates.some(({ unrecorded }) => unrecorded))) this.fault = fault;
    if (fault) this.#reported = undefined;
    if (view) this.accept(view);
    if (message.type === 'report') {
      this.isAnswered = true;
      if (message.isWriting) this.#isWriting = false;
      const hasBusiness = performance.now() - this.#wroteAt < WATCH_MS || view?.results.length || view?.blocked.length;
      this.isAsleep = !hasBusiness && setup?.quiet === true;
      for (const resolve of this.#awaitingAnswer.splice(0)) resolve();
      if (answer.ok) this.#describe(setup);
    }
    this.onChange();
    return !fault;
  }

  #describe(setup: Setup | undefined): void {
    if (JSON.stringify(setup) === JSON.stringify(this.setup)) return;
    if (setup?.name !== this.setup?.name) this.gates = [];
    if (!setup)
      Object.assign(this, { view: { ...EMPTY_VIEW, serial: this.view.serial }, retired: [], fault: undefined });
    this.setup = setup;
    this.scan();
    this.#wantsReport = { claim: document.hasFocus() };
  }

  /** A page from the back/forward cache has missed whatever happened since, the answers to its own messages too. */
  restore(): void {
    this.documentId = randomId();
    this.view = { ...EMPTY_VIEW, serial: this.view.serial };
    this.#restored = true;
    this.isAnswered = !isConnected();
    this.#isReporting = false;
    this.#resendPresses();
    this.#wroteAt = -Infinity;
    this.look(document.hasFocus());
  }

  #resendPresses(): void {
    for (const { unrecorded } of this.allGates) if (unrecorded) void this.tell({ type: 'press', ...unrecorded });
  }

  /** Reads the page, and reports it if anything that a verdict rests on has changed. */
  look(claim: boolean, force = false): void {
    if (!isConnected()) this.fault = 'disconnected';
    else if (this.fault) this.#resendPresses();
    this.scan();
    if (isConnected()) void this.report(claim, force);
    this.onChange();
  }

  scan(): void {
    const found = this.setup && !this.setup.quiet ? findEditors(this.setup) : [];
    const spare = this.gates.filter(({ editor }) => !editor.isOutlived());
    const take = (isFit: (editor: Editor) => boolean): Gate | undefined => {
      const at = spare.findIndex(({ editor }) => isFit(editor));
      return at < 0 ? undefined : spare.splice(at, 1)[0];
    };
    // A form that the page has drawn anew, or that has just been taught, is the same editor.
    const kept = found
      .map(({ scope }) => take((editor) => editor.scope === scope))
      .map((gate) => gate ?? take(() => true));
    const current = found.map(({ page, scope }, at) => {
      const gate = kept[at] ?? new Gate(this, new Editor(page));
      gate.editor.scope = scope;
      gate.editor.describe(page);
      gate.scan();
      return gate;
    });
    const gone = this.gates.filter((gate) => !current.includes(gate) && gate.pressedAt > 0);
    this.retired = [...gone, ...this.retired].slice(0, MAX_RETIRED);
    this.gates = [...new Set([...this.gates.filter((gate) => current.includes(gate)), ...current])];
  }

  /** One report is in flight at a time, so fast typing costs one message a round trip. */
  async report(claim: boolean, force = false): Promise<void> {
    if (force) this.#reported = undefined;
    else if (this.isAsleep) return;
    if (this.#isReporting) {
      this.#wantsReport = { claim: claim || Boolean(this.#wantsReport?.claim) };
      return;
    }
    const { setup, gates, documentId } = this;
    const [active] = gates;
    const editors = gates.map((gate) => gate.summary());
    const frame = { documentId, url: address(), account: setup && readAccount(setup.page) };
    const state = JSON.stringify([frame, editors]);
    if (state === this.#reported && !(claim && active?.lacksPermit())) return;
    this.#reported = state;
    this.#isReporting = true;
    const report: Report = {
      ...frame,
      type: 'report',
      startedAt: performance.timeOrigin,
      restored: this.#restored,
      isWriting: this.#isWriting,
      // A sandboxed frame may not even ask.
      hasServiceWorker: origin !== 'null' && Boolean(navigator.serviceWorker?.controller),
      editors: editors.map((summary, at) => ({ ...summary, body: gates[at]?.noteReported(summary) })),
      claim: claim ? active?.editor.id : undefined,
    };
    this.#restored = false;
    await this.tell(report);
    if (documentId !== this.documentId) return;
    this.#isReporting = false;
    const next = this.#wantsReport;
    this.#wantsReport = undefined;
    if (next) await this.report(next.claim, this.#reported === undefined && !this.fault);
  }
}
