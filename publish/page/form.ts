/* What a form on an added site says of itself. */
import { fingerprint } from '../../core/fingerprint';
import type { PageDraft } from '../model/messages';
import { servedText } from './boxes';
import { textOf } from './dom';

type Field = HTMLInputElement;

const FIELDS = 'input, textarea, select, button, [contenteditable="true"]';
/** These never enter a fingerprint, from which a short secret could be guessed. */
const SECRET = '[type="password"], [autocomplete^="cc-"], [autocomplete="one-time-code"]';

const ID_NAME = /(?:^|[_[.-])id\]?$|[a-z]Id$|^[a-z]id$|^(?:p|post|edit|article|entry|draft)$/;
/** The id of where a post goes, or of who writes it, is no sign that the post exists. */
const OTHER_ID =
  /^[fsug]id$|cat|forum|board|project|group|user|author|parent|section|topic|thread|type|lang|form|sess|site|blog|tracker|rev/i;

function enteredIn(field: Field): string {
  if (field.type === 'hidden' || field.matches(SECRET)) return '';
  if (field.type === 'checkbox' || field.type === 'radio') return String(field.checked);
  // A button's caption changes while it is busy.
  if (field.matches('button, [type="submit"]')) return '';
  return field.matches('select[multiple]') ? [...field.querySelectorAll(':checked')].map(textOf).join() : textOf(field);
}

/** A fingerprint of a form's fields and of all that the user has entered. The site's own tokens are left out. */
export function inputsOf(form: Element): string {
  const fields = [...form.querySelectorAll<Field>(FIELDS)].filter((field) => field.name || !field.matches('button'));
  return fingerprint(fields.map((field) => `${field.name}=${enteredIn(field)}`).join('|')) || 'empty';
}

export function controlOf(control: Element | null | undefined): string {
  return fingerprint(
    [control?.getAttribute('name'), control?.getAttribute('value'), textOf(control ?? undefined)].join('|'),
  );
}

export function servedOf(title: Element | undefined, bodies: Element[]): PageDraft['served'] {
  const served = (field: Element | undefined): string => (field ? servedText(field) : '');
  if (!served(title)) return undefined;
  return { title: served(title) === textOf(title).trim(), body: bodies.some(served) };
}

/** A number in the path may be a forum's, so it counts only where the form came filled in. */
export function itemIdsOf(form: Element, isServed: boolean): string[] {
  const hidden = [...form.querySelectorAll<Field>('[type="hidden"]')].map(({ name, value }) => [name, value]);
  const named = [...hidden, ...new URLSearchParams(location.search), ...(addressOf(form)?.searchParams ?? [])];
  const ids = named.flatMap(([name = '', value = '']) => (ID_NAME.test(name) && !OTHER_ID.test(name) ? value : []));
  const inPath = isServed && !/draft/i.test(location.pathname) ? location.pathname.split('/') : [];
  return [...new Set([...ids, ...inPath])].filter((id) => /^[1-9]\d{0,19}$/.test(id)).slice(0, 10);
}

/** Read from the attributes, because a field named `action` or `method` hides the form's own property. */
export function addressOf(form: Element, submitter?: Element | null): URL | undefined {
  const action = (submitter?.getAttribute('formaction') ?? form.getAttribute('action')) || location.href;
  return URL.canParse(action, document.baseURI) ? new URL(action, document.baseURI) : undefined;
}

export function isPosted(form: Element, submitter?: Element | null): boolean {
  return (submitter?.getAttribute('formmethod') ?? form.getAttribute('method'))?.toLowerCase() === 'post';
}

/** The fields that a form will send. `new FormData` would do, but the page sees it as an event. */
export function entriesOf(form: HTMLFormElement, submitter?: Element | null): [string, string][] {
  const isSent = (field: Field): boolean => {
    if (field.matches('button, [type="submit"], [type="image"], [type="button"]')) return field === submitter;
    return field.checked || (field.type !== 'checkbox' && field.type !== 'radio');
  };
  const fields = [
    ...(form.getRootNode() as ParentNode).querySelectorAll<Field>('[name]:is(input, textarea, select, button):enabled'),
  ];
  return fields
    .filter((field) => field.form === form && isSent(field) && !field.matches(SECRET))
    .map(({ name, value }) => [name, value]);
}
