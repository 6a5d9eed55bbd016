/* The description of a form that nobody has taught: a form with a title-like field, a body and a button. */
import { containing, type PageDescription, TITLE_FIELD as TITLE } from '../../core/page-description';
import { PUBLISH_WORDING, SAVE_WORDING, SIDE_WORDING, UPDATE_WORDING } from '../../core/wording';

const BODY = ':is(textarea, [contenteditable="true"], [contenteditable=""], [contenteditable="plaintext-only"])';
/** A sign-in, a mail, an order or a transfer may have a title too. */
const NO_ARTICLE_FIELD =
  '[type="password"], [autocomplete*="cc-"], [autocomplete*="address"], input:is([type="email"], [name="to"], [name*="recipient" i], [name="amount" i])';
const NEVER_A_POST = `:has(${NO_ARTICLE_FIELD}), [role="search"]`;
const REPLY = `:has(${TITLE}:is([value^="Re:" i], [value^="回复"], [value^="回覆"]))`;
const FORM = `form:not([method="get" i], [method="dialog" i]):has(${TITLE}):has(${BODY}):not(${NEVER_A_POST}, ${REPLY})`;
const SUBMIT = ':is([type="submit" i], [type="image" i], button:not([type]))';

/** A form that a script sends may have no submit button, only one plain one at its end. */
const SCRIPTED_BUTTON = `form:not(:has(${SUBMIT})) button:is(form > :last-child, form > :last-child > :only-of-type)`;
const LOOSE_BUTTON = ':is(button, input[type="button"], [role="button"]):not(form *)';

const OVERWRITES = '[name="_method"]:is([value="put" i], [value="patch" i])';
const REVISION = '[type="hidden"]:is([name="rev"], [name$="revid" i], [name*="lock_version"])';
/** A form that names the revision it starts from changes something, unless it also says that it adds a part. */
const EDIT_FORM = `form:has(${BODY}):is(:has(${OVERWRITES}), :has(${REVISION}):not(:has([type="hidden"][value="new"])))`;
/** An item's number beside a word for editing. A draft's editor still publishes. */
const EDIT_ADDRESS = '^(?!.*draft)[^?#]*/(?:\\d+/(?:edit|change|update)|(?:edit|change|update)/\\d+)/?(?:[?#]|$)';

/** Matches where the form that holds one of these fields edits what is already there. */
export const editFormOf = (fields: string[]): string => `${EDIT_FORM} :is(${fields.join()})`;

export const proposedPage: PageDescription = {
  isGeneric: true,
  noArticleWith: NO_ARTICLE_FIELD,
  editors: [''],
  editorWhen: FORM,
  looseTitle: `${TITLE}:not(form *, [role="search"] *)`,
  title: [TITLE],
  body: [BODY],
  publish: {
    selectors: [`form ${SUBMIT}`, SCRIPTED_BUTTON, LOOSE_BUTTON],
    likely: [PUBLISH_WORDING, SAVE_WORDING],
    wholeForm: true,
    shortcut: true,
  },
  never: { selectors: [containing(['name'], ['preview', 'draft', 'cancel'])], wording: SIDE_WORDING },
  update: {
    addresses: [EDIT_ADDRESS],
    when: editFormOf([TITLE]),
    wording: UPDATE_WORDING,
  },
  refusals: '.error, .errors, .errorlist, .alert-danger, .invalid-feedback, #errorExplanation',
};
