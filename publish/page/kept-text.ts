/* Takes what was pressed from the page, and puts it back. */
import { MAX_BODY_LENGTH, MAX_TITLE_LENGTH } from '../../core/limits';
import { TITLE_FIELD } from '../../core/page-description';
import { lettersOf } from '../model/letters';
import type { Notice, PageText } from '../model/messages';
import { boxesIn, boxText, surroundingsOf, takesPosts } from './boxes';
import { isVisible, preferVisible, textOf } from './dom';
import type { Editor } from './editor';
import type { Session } from './session';

/** Long enough to find the Reply button that opens a box. */
const WAIT_MS = 120_000;

const isRich = (box: Element): boolean => !box.matches('input, textarea, .CodeMirror');
const nameOf = (box: Element | undefined): string => (box?.getAttribute('name') ?? box?.id ?? '').slice(0, 200);

function titleBeside(box: Element | undefined): Element | undefined {
  const title = box && surroundingsOf(box).querySelector(TITLE_FIELD);
  return title && title !== box ? title : undefined;
}

export function snapshotOf(title: Element | undefined, boxes: Element[]): PageText {
  const rich = boxes.filter(isRich);
  return {
    title: textOf(title ?? titleBeside(boxes[0]))
      .trim()
      .slice(0, MAX_TITLE_LENGTH),
    text: boxes.map(boxText).join('\n').slice(0, MAX_BODY_LENGTH),
    html:
      rich.length > 0
        ? rich
            .map(({ innerHTML }) => innerHTML)
            .join('')
            .slice(0, MAX_BODY_LENGTH)
        : undefined,
    name: nameOf(boxes[0]),
  };
}

/** As the user would, so that the page's own model hears of it, and Undo works. */
function fill(box: Element, text: string, html?: string): void {
  const page = box.ownerDocument;
  const field = (box.matches('.CodeMirror') ? box.querySelector('textarea, [contenteditable]') : box) as HTMLElement;
  field.focus();
  if (isRich(box)) {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    if (html) clipboardData.setData('text/html', html);
    const paste = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
    // Firefox hands the page an empty clipboard, so there the editor takes the text as typed input.
    const typed = new InputEvent('beforeinput', {
      inputType: 'insertText',
      data: text,
      bubbles: true,
      cancelable: true,
    });
    if (!field.dispatchEvent(paste.clipboardData?.types.length ? paste : typed)) return;
  }
  const asHtml = html !== undefined && isRich(box);
  page.execCommand(asHtml ? 'insertHTML' : 'insertText', false, asHtml ? html : text);
}

/** Says whether the page now holds the text. It never writes over another one. */
function putBack({ title, text, html, name }: PageText, editors: Editor[]): boolean {
  const letters = lettersOf(text);
  const isFree = (box: Element): boolean => ['', letters].includes(lettersOf(boxText(box)));
  const editor = title ? editors.find(({ parts }) => parts.length > 0 && parts.every(isFree)) : undefined;
  const boxes = boxesIn(document).filter((box) => isVisible(box) && isFree(box) && takesPosts(box));
  const box = editor
    ? preferVisible(editor.parts)
    : (boxes.find((each) => lettersOf(boxText(each)) === letters) ??
      boxes.find((each) => name && nameOf(each) === name) ??
      boxes.find((each) => !each.matches('input')) ??
      boxes.find((each) => each.matches(':focus')));
  if (!box) return false;
  const titleField = editor?.title ?? titleBeside(box);
  if (title && titleField && !textOf(titleField).trim()) fill(titleField, title);
  if (lettersOf(boxText(box)) !== letters) fill(box, text, html);
  box.scrollIntoView({ block: 'nearest' });
  return true;
}

/** A text on its way back into the page. */
export class ReturnedText {
  #waiting?: { text: PageText; until: number };

  constructor(private readonly session: Session) {}

  #put(text: PageText): boolean {
    const editors = this.session.gates.map(({ editor }) => editor);
    return document.readyState === 'complete' && putBack(text, editors);
  }

  /** Says whether the page has the text, or will wait for a box. */
  take({ origin, text, waits }: Extract<Notice, { type: 'put-back' }>): boolean {
    if (origin !== location.origin || this.session.setup?.passive) return false;
    if (!waits) return this.#put(text);
    if (document.querySelector('[type="password"]') && boxesIn(document).every((box) => box.matches('input')))
      return false;
    if (document.readyState !== 'complete') return false;
    this.#waiting = { text, until: performance.now() + WAIT_MS };
    this.retry();
    return true;
  }

  retry(): void {
    const waiting = this.#waiting;
    // Filling a box moves the focus, which calls this again.
    this.#waiting = undefined;
    if (waiting && performance.now() < waiting.until && !this.#put(waiting.text)) this.#waiting = waiting;
  }
}
