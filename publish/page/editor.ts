import { MAX_TITLE_LENGTH } from '../../core/limits';
import type { PageDescription } from '../../core/page-description';
import { type DraftText, isOtherText, toDraftText } from '../model/letters';
import type { PageBody, PageDraft } from '../model/messages';
import type { Arming } from '../model/view';
import { BodyReader } from './body';
import { boxText, outerElement } from './boxes';
import { findControl, hasSign, isFinalControl } from './controls';
import { isVisible, matchAddress, preferVisible, queryAll, type Root, rootsOf, textOf } from './dom';
import { inputsOf, itemIdsOf, servedOf } from './form';

/** How long a panel may take to show the final control. */
export const PANEL_MS = 1_000;

export function readAccount({ account }: PageDescription): string | undefined {
  const element = account && document.querySelector(account.selector);
  if (!account || !element) return undefined;
  const text = account.attribute ? element.getAttribute(account.attribute) : element.textContent;
  return new RegExp(account.pattern).exec(text ?? '')?.[1]?.slice(0, 200);
}

export function readQualifier(roots: Root[], { qualifier, editors }: PageDescription): string | undefined {
  const text = queryAll(roots, qualifier).map(textOf).find(Boolean) ?? matchAddress(editors)?.groups?.qualifier;
  return text?.slice(0, MAX_TITLE_LENGTH);
}

// `crypto.randomUUID` is missing on plain HTTP sites.
export const randomId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

/** One editor. It only ever reads the page. */
export class Editor {
  id = randomId();
  openedAt = Date.now();
  /** The page has sent the text to the site with no press. */
  saved = false;
  #pressedText?: DraftText;
  #lastTitle = '';
  #draftId?: string;
  #panelOpenedAt?: number;
  #hasSeenFinal = false;
  readonly #body = new BodyReader();
  roots: Root[] = [document];
  title?: Element;
  control?: Element;

  constructor(
    public page: PageDescription,
    public scope?: Element,
  ) {}

  describe(page: PageDescription): void {
    if (JSON.stringify(page) !== JSON.stringify(this.page))
      Object.assign(this, { page, title: undefined, control: undefined });
  }

  /** Finds the parts again where the page has replaced or hidden them. */
  scan(): void {
    this.roots = this.scope ? [this.scope] : rootsOf(this.page.shadowHosts);
    const isCurrent = (part?: Element): boolean =>
      Boolean(
        part?.isConnected &&
          part.ownerDocument.defaultView &&
          part.checkVisibility() &&
          part.ownerDocument.defaultView.frameElement?.checkVisibility() !== false,
      );
    if (!isCurrent(this.title) || !textOf(this.title))
      this.title = preferVisible(queryAll(this.roots, this.page.title));
    this.#body.find(this.roots, this.page, this.title);
    // A frame's control is for the guard that runs in that frame.
    const ownRoots = this.roots.filter((root) => (root.ownerDocument ?? root) === document);
    const awaitsPanel = this.#panelOpenedAt !== undefined && !this.#hasSeenFinal;
    if (awaitsPanel || !isCurrent(this.control)) this.control = findControl(ownRoots, this.page);
    this.#hasSeenFinal ||= Boolean(this.control && isFinalControl(this.control, this.page));
  }

  #readDraftId(): string | undefined {
    const field = this.page.draftId && document.querySelector(this.page.draftId);
    return (field ? textOf(field) : matchAddress(this.page.editors)?.groups?.draft)?.slice(0, 200) || undefined;
  }

  /** Whether the page has moved on to another draft without leaving the editor. */
  isOutlived(): boolean {
    return this.#draftId !== undefined && this.#readDraftId() !== this.#draftId;
  }

  /** The form of an added site's editor or, without one, all of the page. */
  get container(): Element {
    return this.scope ?? this.title?.closest('form') ?? document.documentElement;
  }

  draft(): PageDraft {
    if (!this.title?.isConnected) this.scan();
    this.#renewIfRewritten();
    // A last step may no longer show the title.
    if (this.title) this.#lastTitle = textOf(this.title).slice(0, MAX_TITLE_LENGTH).trim();
    this.#draftId = this.#readDraftId();
    const { id: editorId, openedAt, saved, container } = this;
    const qualifier = readQualifier(this.roots, this.page);
    const draft = { editorId, openedAt, title: this.#lastTitle, draftId: this.#draftId, qualifier };
    if (!this.page.isGeneric) return draft;
    const served = servedOf(this.title, this.#body.parts);
    return { ...draft, saved, served, inputs: inputsOf(container), itemIds: itemIdsOf(container, Boolean(served)) };
  }

  /** The elements that show the body. */
  get parts(): Element[] {
    return this.#body.parts;
  }

  owns(box: Element): boolean {
    const { container } = this;
    return (
      box === this.title ||
      this.parts.includes(box) ||
      (container !== document.documentElement && container.contains(outerElement(box)))
    );
  }

  /** The text as it stands, to be sought in the page's writes. */
  text(): DraftText {
    return toDraftText(textOf(this.title), this.parts.map(boxText));
  }

  /** A form in which nothing is left of the pressed text holds another draft, once something is written in it. */
  #renewIfRewritten(): void {
    if (!this.#pressedText || !isOtherText(this.text(), this.#pressedText)) return;
    Object.assign(this, { id: randomId(), openedAt: Date.now(), saved: false });
    this.#pressedText = undefined;
  }

  /** Moves on whenever the body has changed, and when `mayHideChanges` says that it could have unseen. */
  revision(mayHideChanges = false): number {
    return this.#body.revision(mayHideChanges);
  }

  /** An editor that has to be asked for its whole text. */
  get kind(): PageBody['editor'] {
    return this.#body.editor;
  }

  body(passive: boolean): PageBody {
    return this.#body.read(passive);
  }

  /** Says whether this click opens the panel, which must then bring the final control. */
  noteClick(event: Event): boolean {
    const { control } = this;
    if (!control || !this.#lastTitle || !event.composedPath().includes(control) || isFinalControl(control, this.page))
      return false;
    this.#panelOpenedAt = Date.now();
    this.#hasSeenFinal = false;
    return true;
  }

  notePress(control: Element): void {
    this.control = control;
    this.#pressedText = this.page.isGeneric ? this.text() : undefined;
  }

  /** Whether pressing this control would change a published post. */
  updates(control: Element | undefined): boolean {
    const { update } = this.page;
    if (matchAddress(update?.addresses) || (update?.when && (this.scope ?? document).querySelector(update.when)))
      return true;
    return control !== undefined && hasSign(control, update);
  }

  /** Whether the control is doing one of its other jobs, in a step before the title. */
  isEarlierStep(): boolean {
    if (!this.page.publish.needsVisibleTitle) return false;
    this.scan();
    return !this.title || !isVisible(this.title);
  }

  arming(): Arming {
    if (this.updates(this.control)) return 'update';
    const isPanelEmpty = !this.#hasSeenFinal && Date.now() >= (this.#panelOpenedAt ?? Infinity) + PANEL_MS;
    if (this.title) return (this.control && !isPanelEmpty) || this.page.publish.comesLater ? 'armed' : 'no-control';
    return this.control ? 'no-title' : 'nothing';
  }
}
