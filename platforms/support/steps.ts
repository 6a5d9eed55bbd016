/* Whether a page of an added site holds a form that may be one more step before the post is published. */
import type { AnyNode, Element } from 'domhandler';
import type { Attempt } from '../../core/model';
import { titleKey } from '../../core/title';
import { all, one, text } from './html';

const UNSEEN = '[hidden], [style*="display:none"], [style*="display: none"], dialog:not([open]), template';
const FURNITURE = 'nav, aside, body > header, body > footer, [role="banner"], [role="navigation"], [role="search"]';
const SUBMIT = ':is([type="submit" i], [type="image" i], button:not([type]))';
/** Words can only keep a page from counting as the post. */
const STEP_WORDING =
  /^(?:confirm|publish|continue)|^submit$|^[确確][认認定]|^[发發][布佈表]$|^(?:подтвер|опубликовать|продолжить)/i;
/** A step offers a way on and a way back. More buttons than that are a post's tools. */
const MAX_STEP_BUTTONS = 2;

export interface PossibleStep {
  /** It is beyond doubt a step. Otherwise it may as well be a post's own button, such as Like. */
  isPlain: boolean;
}

function shownIn(root: AnyNode, selector: string): Element[] {
  const aside = new Set(all(root, `:is(${UNSEEN}, ${FURNITURE}), :is(${UNSEEN}, ${FURNITURE}) :is(${selector})`));
  return all(root, selector).filter((element) => !aside.has(element));
}

function holdsTitle(form: AnyNode, fields: string, title: string): boolean {
  const key = titleKey(title);
  return key !== '' && shownIn(form, fields).some(({ attribs }) => titleKey(attribs.value ?? '') === key);
}

/** The page is the editor again, with the title in its field. */
export function returnsDraft(root: AnyNode, title: string): boolean {
  const forms = shownIn(root, 'form:has(textarea):not(:has([name="_method"]))');
  return forms.some((form) => holdsTitle(form, 'input:not([type="hidden" i])', title));
}

/** A published item links to its own address and says when it appeared. A page for checking has neither yet. */
export function hasByline(root: AnyNode, address: string): boolean {
  const { pathname } = new URL(address);
  const isPermalink = ({ attribs: { href = '' } }: Element): boolean => {
    const path = href.startsWith('#') || !URL.canParse(href, address) ? '' : new URL(href, address).pathname;
    // An address may hold only the start of a long id.
    return path.startsWith(pathname) && /^[\da-f]*$/.test(path.slice(pathname.length));
  };
  const isDated = ({ parent }: Element): boolean =>
    parent !== null && (Boolean(one(parent, 'time')) || /\d:\d\d/.test(text(parent)));
  return shownIn(root, 'a[href]:not(form *)').some((link) => isPermalink(link) && isDated(link));
}

const isWorded = (button: Element): boolean => STEP_WORDING.test(text(button) || (button.attribs.value ?? ''));

export function findSteps(
  root: AnyNode,
  address: string,
  { title, request }: Pick<Attempt, 'title' | 'request'>,
): PossibleStep[] {
  const posted = shownIn(root, `form[method="post" i]:has(${SUBMIT})`);
  const forms = posted.filter(
    (form) => shownIn(form, 'textarea').length === 0 && !one(form, '[name="_method"][value="delete" i]'),
  );
  // Nobody is invited to reply to what is not published.
  const invitesReplies = posted.some(
    (form) => shownIn(form, 'textarea').some((box) => !text(box)) && !all(form, SUBMIT).some(isWorded),
  );
  const pathOf = (url = ''): string | undefined =>
    URL.canParse(url, address) ? new URL(url, address).pathname : undefined;
  const steps = forms.flatMap((form) => {
    const buttons = all(form, SUBMIT);
    const goesOn = request !== undefined && pathOf(form.attribs.action) === pathOf(request.url) && !invitesReplies;
    const isPlain = goesOn || holdsTitle(form, '[type="hidden" i]', title) || buttons.some(isWorded);
    return isPlain || (buttons.length <= MAX_STEP_BUTTONS && !invitesReplies) ? { isPlain } : [];
  });
  const isScripted = !invitesReplies && shownIn(root, 'button:not(form *)').some(isWorded);
  return isScripted ? [...steps, { isPlain: true }] : steps;
}
