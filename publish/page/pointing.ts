import { finder } from '@medv/finder';
import { TEXT_INPUT } from '../../core/page-description';
import type { SiteDescription, Teaching } from '../../core/site';
import { BUTTONS } from './controls';
import { preferVisible, queryAll, textOf } from './dom';
import { Editor } from './editor';
import { findEditors } from './find-editors';

export interface Parts {
  title?: Element;
  control?: Element;
}

const FIELDS = `${TEXT_INPUT}, textarea, [contenteditable]:not([contenteditable="false"])`;
const STEPS = 'dialog, [popover], [role*="dialog"], [class*="modal" i], [class*="dialog" i], [class*="popover" i]';
const NEVER_GUARDED = 'form:has([type="password"]), [role="search"], search';

/** What the guard finds by itself or, failing that, the likeliest field and button. */
export function proposeParts(teaching: Teaching): Parts {
  const { page } = teaching;
  const [found] = findEditors(teaching);
  const editor = new Editor(found?.page ?? page, found?.scope);
  editor.scan();
  const fields = queryAll([document], [FIELDS]).filter((field) => !field.closest(NEVER_GUARDED));
  const title = editor.title ?? (page.isGeneric ? preferVisible(fields) : undefined);
  const form = title?.closest('form');
  const buttons = form ? [...form.querySelectorAll('[type="submit"], button:not([type])')] : [];
  return { title, control: (found && editor.control) ?? (buttons.length === 1 ? buttons[0] : undefined) };
}

/** The field or button under the pointer, or why what is there will not do. */
export function partAt(
  part: keyof Parts,
  x: number,
  y: number,
  ours: Element,
): Element | 'not-field' | 'not-button' | 'sign-in' {
  const under = document.elementsFromPoint(x, y).find((element) => element !== ours);
  if (under?.closest(NEVER_GUARDED)) return 'sign-in';
  if (part === 'control') {
    const isPressable = under && under.childElementCount < 3 && getComputedStyle(under).cursor === 'pointer';
    return under?.closest(`${BUTTONS}, a, [onclick]`) ?? (isPressable ? under : 'not-button');
  }
  return under?.closest(FIELDS) ?? under?.closest('label')?.control ?? 'not-field';
}

/** The way down to an element from the nearest one that also holds the title. */
function pathFrom(element: Element, title: Element, titleSelector: string): string {
  const parent = element.parentElement;
  if (!parent || element.contains(title)) return `${element.localName}:has(${titleSelector})`;
  const twins = [...parent.children].filter(({ localName }) => localName === element.localName);
  return `${pathFrom(parent, title, titleSelector)} > ${element.localName}:nth-of-type(${twins.indexOf(element) + 1})`;
}

/** Two independent selectors: a name outlives a redesign, and a unique path serves where there is none. */
function selectorsOf(element: Element, weakOne: (path: string) => string): string[] {
  const name = element.getAttribute('name');
  const value = element.matches(BUTTONS) && element.getAttribute('value');
  const attribute = (key: string, text: string): string => `[${key}="${CSS.escape(text)}"]`;
  const named = name && element.localName + attribute('name', name) + (value ? attribute('value', value) : '');
  // An element of a frame or a shadow root has no path from here.
  const path = element.getRootNode() === document && finder(element);
  // Tags alone are unique only until the page shows a banner.
  const unique = path && (/[#.[]/.test(path) ? path : weakOne(path));
  return [named, unique].filter((selector): selector is string => Boolean(selector && selector.length <= 500));
}

/** A segment with a digit is an id, such as a forum's. */
const withWildcards = (path: string): string => path.replace(/[^/]*\d[^/]*/g, '*').slice(0, 500);

export function describeSite(
  { title, control }: Required<Parts>,
  listUrl: string | undefined,
  isUpdate: boolean,
): SiteDescription {
  const titles = selectorsOf(title, (path) => path);
  const route = /^#(!?\/[^?]*)/.exec(location.hash)?.[1];
  const step = control.closest(STEPS);
  return {
    format: 1,
    origin: location.origin,
    path: withWildcards(location.pathname),
    route: route && withWildcards(route),
    title: titles,
    publish: selectorsOf(control, (path) => (titles[0] ? pathFrom(control, title, titles[0]) : path)),
    caption: textOf(control).trim().slice(0, 100) || undefined,
    comesLater: (step !== null && !step.contains(title)) || !title.checkVisibility() || undefined,
    isUpdate: isUpdate || undefined,
    listUrl,
  };
}
