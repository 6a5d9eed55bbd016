// One document in one tab. It decides a press and a write with the product's own pure parts.
import { readWrite } from '@/publish/model/carrying';
import type { GuardEvent } from '@/publish/model/events';
import { isOvertaken, Ledger } from '@/publish/model/ledger';
import { toDraftText } from '@/publish/model/letters';
import type { Press } from '@/publish/model/messages';
import { clearanceOf, IDLE, nextPress } from '@/publish/model/press';
import type { Traits } from '@/publish/model/state';
import { EMPTY_VIEW, type View, verdictHolds, withoutPermit } from '@/publish/model/view';

export const [EDITOR, PUBLISH, POST] = ['new', 'publish', 'post'].map((path) => `https://model.example/${path}`);

export class Tab {
  view = EMPTY_VIEW;
  state = IDLE;
  unrecorded?: Press;
  attemptId?: string;
  readonly ledger = new Ledger();
  readonly from;
  readonly draft;

  constructor(
    tabId: number,
    readonly documentId: string,
    readonly url: string,
    private readonly outside: { platform: Traits; now(): number; say(event: GuardEvent): void; onPass(): void },
    title = '',
  ) {
    this.from = { tabId, frameId: 0 };
    this.draft = url === EDITOR ? { editorId: documentId, openedAt: outside.now(), title } : undefined;
  }

  say(event) {
    this.outside.say({ ...event, from: this.from });
  }

  report() {
    const { documentId, url, draft } = this;
    const editors = draft ? [{ arming: 'armed', draft: { ...draft }, revision: 0 }] : [];
    const place = { platform: this.outside.platform, isEditorAddress: url === EDITOR };
    this.say({ type: 'report', documentId, url, startedAt: 0, editors, claim: draft?.editorId, ...place });
  }

  get verdict() {
    const [editor] = this.view.editors;
    if (!editor || !this.draft || !verdictHolds(editor, this.draft, 0)) return undefined;
    const { verdict } = editor;
    return verdict?.kind === 'ready' && verdict.permit === this.attemptId ? { ...verdict, permit: undefined } : verdict;
  }

  #step(input) {
    const { verdict } = this;
    const clearance = clearanceOf({ verdict, isDown: false, isBehind: Boolean(this.unrecorded) });
    const { state, action } = nextPress(this.state, { ...input, clearance });
    this.state = state;
    if (action === 'hold') this.report();
    if ((action !== 'pass' && action !== 'replay') || verdict?.kind !== 'ready') return;
    this.attemptId = verdict.permit;
    this.unrecorded = { permit: verdict.permit, draft: { ...this.draft }, url: EDITOR, at: this.outside.now() };
    this.say({ type: 'press', ...this.unrecorded, platform: 'model' });
    this.ledger.press(verdict.permit, toDraftText(this.draft.title, []));
    this.outside.onPass();
  }

  press() {
    if (this.draft) this.#step({ type: 'press' });
  }

  accept(view: View) {
    if (view.serial < this.view.serial) return;
    this.view = view;
    this.#step({ type: 'verdict', mayReplay: true });
  }

  giveBack(editorId: string, serial: number) {
    this.view = withoutPermit(this.view, editorId, serial);
  }

  /** On an added site, a write that is about to leave. Gives its attempt, or nothing where it is stopped. */
  enter(id: string, title: string) {
    const write = { method: 'POST', url: PUBLISH, body: JSON.stringify({ title }) };
    const attemptOf = (attemptId: string) => this.view.results.find(({ attempt }) => attempt.id === attemptId)?.attempt;
    const facts = { text: toDraftText(this.draft.title, []), itemIds: [], attemptOf };
    const role = this.ledger.enter({ ...write, ...readWrite(write), id }, facts);
    if (role.role === 'repeat' || isOvertaken(role, this.view.editors[0]?.verdict, attemptOf)) return undefined;
    return role;
  }
}
