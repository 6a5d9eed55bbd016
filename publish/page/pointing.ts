import { finder } from '@medv/finder';
import { TEXT_INPUT } from '../../core/page-description';
import type { SiteDescription, Teaching } from '../../core/site';
import { BUTTONS } from './controls';
import { preferVisible, queryAll, textOf } from './dom';
import { Editor } from './editor';

export interface Parts {
  title?: Element;
  control?: Element;
}

const FIELDS = `${TEXT_INPUT}, textarea, [contenteditable]:not([contenteditable="false"])`;
const NEVER_GUARDED = 'form:has([type="password"]), [role="search"], search';

/** What the guard finds by itself or, failing that, the likeliest field and button. */
export function proposeParts({ page }: Teaching): Parts {
  const editor = new Editor(page);
  editor.scan();
  const fields = queryAll([document], [FIELDS]).filter((field) => !field.closest(NEVER_GUARDED));
  const title = editor.title ?? (page.isGeneric ? preferVisible(fields) : undefined);
  const form = title?.closest('form');
  const buttons = form ? [...form.querySelectorAll('[type="submit"], button:not([type])')] : [];
  return { title, control: editor.control ?? (buttons.length === 1 ? buttons[0] : undefined) };
}

/** The field or button under the pointer, or why what is there will not do. */
export function partAt(
  part: keyof Parts,
  x: number,
  y: number,
  ours: Element,
): Element | 'not-field' | 'sign-in' | undefined {
  const under = document.elementsFromPoint(x, y).find((element) => element !== ours);
  if (under?.closest(NEVER_GUARDED)) return 'sign-in';
  if (part === 'control') return under?.closest(BUTTONS) ?? under;
  return under?.closest(FIELDS) ?? under?.closest('label')?.control ?? 'not-field';
}

/** Two independent selectors: a name outlives a redesign, and a unique path serves where there is none. */
function selectorsOf(element: Element): string[] {
  const name = element.getAttribute('name');
  const value = element.matches(BUTTONS) && element.getAttribute('value');
  const attribute = (key: string, text: string): string => `[${key}="${CSS.escape(text)}"]`;
  const named = name && element.localName + attribute('name', name) + (value ? attribute('value', value) : '');
  // An element of a frame or a shadow root has no path from here.
  const unique = element.getRootNode() === document && finder(element);
  return [named, unique].filter((selector): selector is string => Boolean(selector && selector.length <= 500));
}

export function describeSite({ title, control }: Required<Parts>, listUrl: string | undefined): SiteDescription {
  return {
    format: 1,
    origin: location.origin,
    // A segment with a digit is an id, such as a forum's.
    path: location.pathname.replace(/[^/]*\d[^/]*/g, '*').slice(0, 500),
    title: selectorsOf(title),
    publish: selectorsOf(control),
    caption: textOf(control).trim().slice(0, 100) || undefined,
    listUrl,
  };
}
