import { MAX_BODY_LENGTH } from '../../core/limits';
import { type PageDescription, TEXT_INPUT } from '../../core/page-description';
import type { PageBody } from '../model/messages';
import { boxAt } from './boxes';
import { isElement, matchesAny, queryAll, type Root, shownText, textOf } from './dom';

const FIELD = 'input, textarea';
const FORM_FIELD = `textarea, ${TEXT_INPUT}, input:is([type="url" i], [type="hidden" i])`;
const EDITABLE = '[contenteditable]:not([contenteditable="false"])';
/** A field that asks for a key is not published. */
const ASKS_FOR_KEY = /token|secret|password|api.?key|captcha/i;
/** An editor changes these with the focus, and nothing that the author wrote is in them. */
const EDITOR_STATE = /^(?:class|id|role|dir|tabindex|contenteditable|spellcheck|draggable|aria-.*)$/;
const USER_ACTS = ['input', 'change', 'click', 'keyup', 'drop'];

let userActs = 0;
const countUserAct = (): number => userActs++;

function isShown(element: Element): boolean {
  const view = element.isConnected ? element.ownerDocument.defaultView : null;
  return view !== null && element.checkVisibility() && view.frameElement?.checkVisibility() !== false;
}

/** A hidden field holds either an editor's source or one of the site's own tokens, which have no spaces or tags. */
function isWritten(field: Element): boolean {
  return !ASKS_FOR_KEY.test(field.getAttribute('name') ?? '') && (isShown(field) || /[\s<]/.test(textOf(field)));
}

function isContentChange({ attributeName }: MutationRecord): boolean {
  return !EDITOR_STATE.test(attributeName ?? '');
}

/** Attribute values and comments. An inlined picture is left out: it is long, and its letters are random. */
function markupOf(root: Element): string[] {
  const values: string[] = [];
  const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_COMMENT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!isElement(node)) values.push(node.textContent ?? '');
    else
      for (const name of node.getAttributeNames())
        if (!EDITOR_STATE.test(name)) values.push(node.getAttribute(name) ?? '');
  }
  return values.filter((value) => !/^data:[^,]{0,100};base64,/.test(value));
}

function hiddenTextOf(root: Element): string[] {
  const hidden = new Set([...root.querySelectorAll('*')].filter((each) => !each.checkVisibility()));
  return [...hidden].filter(({ parentElement }) => !hidden.has(parentElement ?? root)).map(textOf);
}

/** A draft's body, and whatever else is sent with it. It only ever reads the page. */
export class BodyReader {
  /** The elements that show the text. */
  #parts: Element[] = [];
  /** Fields and editors beside them, such as a summary or a hidden source. */
  #extras: Element[] = [];
  #editor: PageBody['editor'];
  #isHtml = false;
  #richState = '';
  #lastState = '';
  #revision = 0;
  #isTouched = true;
  readonly #watcher = new MutationObserver((records) => {
    this.#isTouched ||= records.some(isContentChange);
    if (this.#isTouched) this.#watcher.disconnect();
  });

  get editor(): PageBody['editor'] {
    return this.#editor;
  }

  get #hasUndrawnParts(): boolean {
    return this.#editor === 'blocks' || this.#editor === 'lexical';
  }

  get parts(): Element[] {
    return this.#parts;
  }

  /** Finds the parts again where the page has replaced or hidden them. */
  find(roots: Root[], page: PageDescription, title: Element | undefined): void {
    const before = this.#richParts();
    // An editor with two modes keeps a stale copy of the text in the hidden one.
    const modes = page.body.map((selector) =>
      queryAll(roots, [selector]).filter((each) => each !== title && !(page.isGeneric && each.closest('.CodeMirror'))),
    );
    this.#parts = modes.find((found) => found.some(isShown)) ?? modes.find((found) => found.length > 0) ?? [];
    // On an added site a hidden field may stand for a rich editor in a frame, or for CodeMirror.
    if (page.isGeneric && !this.#parts.some(isShown)) {
      const shown = roots.flatMap((root) => [...root.querySelectorAll('iframe, .CodeMirror')]).filter(isShown);
      const boxes = shown.flatMap((each) => boxAt((each as HTMLIFrameElement).contentDocument?.body ?? each) ?? []);
      if (boxes.length > 0) this.#parts = boxes;
    }
    this.#extras = this.#findExtras(roots, page, title).filter(
      (each) => each !== title && !this.#parts.some((part) => part.contains(each)),
    );
    this.#isHtml = this.#parts.some((each) => matchesAny(each, page.htmlFields));
    const rich = this.#richParts();
    this.#isTouched ||= rich.length !== before.length || rich.some((each, at) => each !== before[at]);

    if (page.blockEditorWhen && document.querySelector(page.blockEditorWhen)) this.#editor = 'blocks';
    else if (page.isLexical) this.#editor = 'lexical';
    else this.#editor = this.#parts.some((each) => each.closest('.CodeMirror')) ? 'codemirror' : undefined;
    // Much of a block's content is never drawn, so anything that the user does may have changed it.
    for (const root of this.#hasUndrawnParts ? roots : [])
      for (const type of USER_ACTS) root.addEventListener(type, countUserAct, { capture: true, passive: true });
  }

  #findExtras(roots: Root[], page: PageDescription, title: Element | undefined): Element[] {
    if (page.extras) return queryAll(roots, page.extras);
    const form = (this.#parts[0] ?? title)?.closest('form');
    if (!form) return queryAll(roots, ['textarea']).filter(isShown);
    const frames = [...form.querySelectorAll('iframe')].flatMap((frame) => frame.contentDocument ?? []);
    const editors = [...form.querySelectorAll(EDITABLE), ...queryAll(frames, [EDITABLE])].filter(isShown);
    const fields = [...form.querySelectorAll(FORM_FIELD)].filter((each) => !matchesAny(each, page.body));
    return [...editors, ...fields.filter(isWritten)];
  }

  #richParts(): Element[] {
    return [...this.#parts, ...this.#extras].filter((each) => !each.matches(FIELD));
  }

  /** No observer sees a field's value change. */
  #sideValues(): string[] {
    const nested = this.#richParts().flatMap((each) => [...each.querySelectorAll(FIELD)]);
    return [...nested, ...this.#extras.filter((each) => each.matches(FIELD))].map(textOf).filter(Boolean);
  }

  /** Moves on whenever the body has changed, and when `mayHideChanges` says that it could have unseen. */
  revision(mayHideChanges = false): number {
    const rich = this.#richParts();
    // Reading a long body would be most of what a click costs, so it is read only after it has changed.
    if (this.#isTouched || this.#watcher.takeRecords().some(isContentChange))
      this.#richState = rich.flatMap((each) => [textOf(each), ...markupOf(each)]).join();
    this.#isTouched = false;
    for (const each of rich)
      this.#watcher.observe(each, { subtree: true, childList: true, characterData: true, attributes: true });
    const fields = this.#parts.filter((each) => each.matches(FIELD)).map(textOf);
    const state = [this.#richState, fields, this.#sideValues(), this.#hasUndrawnParts && userActs].join();
    if (state !== this.#lastState || (mayHideChanges && this.#editor)) this.#revision++;
    this.#lastState = state;
    return this.#revision;
  }

  /** A passive platform's page is never entered, so there no editor is named for asking. */
  read(passive: boolean): PageBody {
    const rich = this.#richParts();
    const text = this.#parts.map((each) => (each.matches(FIELD) ? textOf(each) : shownText(each)));
    const unshown = new Set([
      ...this.#sideValues(),
      ...rich.filter((each) => this.#extras.includes(each)).map(shownText),
      ...rich.flatMap((each) => [...markupOf(each), ...hiddenTextOf(each)]),
    ]);
    return {
      text: text.join('\n').slice(0, MAX_BODY_LENGTH),
      unshown: [...unshown].join('\n').slice(0, MAX_BODY_LENGTH),
      isHtml: this.#isHtml,
      isPartial: Boolean(this.#parts[0]?.closest('.CodeMirror')),
      editor: passive ? undefined : this.#editor,
    };
  }
}
