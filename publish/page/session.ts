import type { Fault, PageDraft, PageMessage, Press } from '../model/messages';
import { type Arming, type Setup, type Verdict, type View, verdictHolds } from '../model/view';
import { Editor, isEditorPage, readAccount } from './editor';
import { address, isConnected, send } from './link';

/** This frame's standing with the background: which editor it shows, and the latest verdict on its draft. */
export class Session {
  setup?: Setup;
  editor?: Editor;
  view: View = { serial: 0 };
  arming: Arming = 'not-editor';
  fault?: Fault;
  /** A press that went through, until the background has recorded it. */
  unrecorded?: Press;
  #usedPermit?: string;
  #greeted?: string;
  #synced?: string;
  #syncing = false;
  /** Counts the returns from the back/forward cache. */
  #era = 0;
  #syncedArming?: Arming;
  #wantsSync?: { claim: boolean };

  constructor(private readonly onChange: () => void) {}

  accept(view: View): void {
    if (view.serial < this.view.serial) return;
    this.view = view;
  }

  /** Gives up the permit. Views sent before this moment are void. */
  withdraw(serial: number): void {
    const { verdict } = this.view;
    this.accept({
      ...this.view,
      serial,
      verdict: verdict?.kind === 'ready' ? { ...verdict, permit: undefined } : verdict,
    });
  }

  async tell(message: PageMessage): Promise<void> {
    const era = this.#era;
    const answer = await send(message);
    if (era !== this.#era) return;
    if (!answer.ok) {
      this.fault = answer.fault;
      this.#synced = undefined;
    } else if (answer.value.unseated) {
      await this.greet(true);
      if (!this.setup) this.unrecorded = undefined;
      else if (message.type === 'press') await this.tell(message);
    } else if (answer.value.view) {
      if (message.type === 'press') this.unrecorded = undefined;
      // A press that was never recorded has no lock but this fault.
      if (!this.unrecorded) this.fault = undefined;
      this.accept(answer.value.view);
    }
    this.onChange();
  }

  /** Learns how to read the page at the current address. */
  async greet(newDocument: boolean): Promise<void> {
    this.#greeted = location.href;
    const answer = await send({ type: 'hello', url: address(), newDocument, startedAt: performance.timeOrigin });
    if (answer.ok) {
      if (answer.value.setup?.name !== this.setup?.name) this.editor = undefined;
      this.setup = answer.value.setup;
      if (this.editor && this.setup) this.editor.describe(this.setup.page);
      if (!this.setup || newDocument) this.view = { serial: this.view.serial, result: this.setup && this.view.result };
    } else this.fault = answer.fault;
    this.#synced = undefined;
    this.look(document.hasFocus());
  }

  /** A page from the back/forward cache has missed whatever happened since, the answers to its own messages too. */
  async restore(): Promise<void> {
    this.#era++;
    this.#syncing = false;
    this.view = { serial: this.view.serial };
    await this.greet(true);
    if (this.unrecorded) await this.tell({ type: 'press', ...this.unrecorded });
    if (this.editor) await this.tell({ type: 'restored' });
  }

  /** Reads the page, and asks for a new verdict if anything that it rests on has changed. */
  look(claim: boolean): void {
    if (!isConnected()) this.fault = 'disconnected';
    else if (this.#greeted !== location.href) void this.greet(false);
    if (this.fault && this.unrecorded) void this.tell({ type: 'press', ...this.unrecorded });
    this.scan();
    if (this.setup && isConnected()) void this.sync(claim);
    this.onChange();
  }

  scan(): void {
    const page = this.setup?.page;
    if (!page || !isEditorPage(page)) this.editor = undefined;
    else if (!this.editor || this.editor.isOutlived()) this.editor = new Editor(page);
    this.editor?.scan();
    this.arming = this.editor?.arming(this.hasPublished()) ?? 'not-editor';
  }

  hasPublished(): boolean {
    const { result, verdict } = this.view;
    return (
      Boolean(result?.post) ||
      (verdict?.kind === 'duplicate' && verdict.post.draftId === this.view.draft?.draftId) ||
      verdict?.kind === 'update'
    );
  }

  /** The verdict, if it is about the draft as it stands, with at least this revision of its body. */
  verdict(revision = this.editor?.revision() ?? 0): Verdict | undefined {
    const { verdict } = this.view;
    const draft = this.editor?.draft();
    // An edit stays an edit, whatever is typed into it.
    if (verdict?.kind === 'update' && this.#syncedArming === 'armed' && draft?.editorId === this.view.draft?.editorId)
      return verdict;
    if (!draft || !verdictHolds(this.view, draft, revision)) return undefined;
    return verdict?.kind === 'ready' && verdict.permit === this.#usedPermit
      ? { ...verdict, permit: undefined }
      : verdict;
  }

  /** One question is in flight at a time, so fast typing costs one message a round trip. */
  async sync(claim: boolean, force = false): Promise<void> {
    if (force) this.#synced = undefined;
    if (this.#syncing) {
      this.#wantsSync = { claim: claim || Boolean(this.#wantsSync?.claim) };
      return;
    }
    const { setup, editor, arming } = this;
    const draft = editor?.draft();
    const revision = editor?.revision() ?? 0;
    const account = setup && readAccount(setup.page);
    const state = JSON.stringify([draft, revision, arming, account]);
    const verdict = this.verdict(revision);
    const lacksPermit = claim && verdict?.kind === 'ready' && !verdict.permit;
    if (state === this.#synced && !lacksPermit) return;
    this.#synced = state;
    this.#syncedArming = arming;
    this.#syncing = true;
    const isMeasured = this.view.revision === revision && this.view.draft?.editorId === draft?.editorId;
    const body = isMeasured ? undefined : editor?.body(setup?.passive === true);
    await this.tell({ type: 'sync', url: address(), arming, draft, revision, body, account, claim });
    this.#syncing = false;
    const next = this.#wantsSync;
    this.#wantsSync = undefined;
    if (next) await this.sync(next.claim);
  }

  /** Uses the permit. The message leaves before the page can navigate. */
  press(permit: string, draft: PageDraft): void {
    this.#usedPermit = permit;
    this.unrecorded = { permit, draft, url: address(), at: Date.now() };
    void this.tell({ type: 'press', ...this.unrecorded });
  }
}
