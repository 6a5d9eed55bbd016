/* The description of a form that nobody has taught: a form with a title-like field, a body and a button. */
import { type PageDescription, TEXT_INPUT } from '../../core/page-description';

const containing = (attributes: string[], words: string[]): string =>
  attributes.flatMap((attribute) => words.map((word) => `[${attribute}*="${word}" i]`)).join();

const TITLE_WORDS = ['title', 'subject', 'summary', 'topic', 'headline', 'heading'];
const TITLE_LABELS = [...TITLE_WORDS, '标题', '標題', '主题', '主題', '主旨', 'аголовок', 'азвание', 'Тема'];
const TITLE = `${TEXT_INPUT}:is(${containing(['name', 'id'], TITLE_WORDS)}, ${containing(['placeholder', 'aria-label'], TITLE_LABELS)})`;
const BODY = ':is(textarea, [contenteditable="true"])';
const NEVER_A_POST = ':has([type="password"]), [role="search"]';
const REPLY = `:has(${TITLE}:is([value^="Re:" i], [value^="回复"], [value^="回覆"]))`;
const FORM = `form:not([method="get" i], [method="dialog" i]):has(${TITLE}):has(${BODY}):not(${NEVER_A_POST}, ${REPLY})`;
const SUBMIT = ':is([type="submit" i], [type="image" i], button:not([type]))';

/** A form that a script sends may have no submit button, only one plain one at its end. */
const SCRIPTED_BUTTON = `${FORM}:not(:has(${SUBMIT})) button:is(form > :last-child, form > :last-child > :only-of-type)`;

const OVERWRITES = '[name="_method"]:is([value="put" i], [value="patch" i])';
const REVISION = '[type="hidden"]:is([name="rev"], [name$="revid" i], [name*="lock_version"])';
/** A form that names the revision it starts from changes something, unless it also says that it adds a part. */
const EDIT_FORM = `form:has(${BODY}):is(:has(${OVERWRITES}), :has(${REVISION}):not(:has([type="hidden"][value="new"])))`;
/** An item's number beside a word for editing. A draft's editor still publishes. */
const EDIT_ADDRESS = '^(?!.*draft)[^?#]*/(?:\\d+/(?:edit|change|update)|(?:edit|change|update)/\\d+)/?(?:[?#]|$)';

/** Matches where the form that holds one of these fields edits what is already there. */
export const editFormOf = (fields: string[]): string => `${EDIT_FORM} :is(${fields.join()})`;

/** Captions of the buttons beside the one that publishes. */
const SIDE_WORDING =
  'preview|draft|cancel|attach|upload|search|delete|reset|[预預][览覽]|草稿|取消|附件|上[传傳]|[删刪]除|搜[索尋]|просмотр|черновик|отмен|прикреп|загруз|поиск|удал';

const PUBLISH_WORDING =
  'publish|post|submit|create|send|order|^save$|^save (?:and|&) |^add$|[发發][布佈表帖送]|提交|送出|[创創]建|建立|新增|下[单單]|публик|отправ|созда|размест|заказ';

export const proposedPage: PageDescription = {
  isGeneric: true,
  editors: [''],
  editorWhen: FORM,
  title: [`${FORM} ${TITLE}`],
  body: [`${FORM} ${BODY}`],
  publish: { selectors: [`${FORM} ${SUBMIT}`, SCRIPTED_BUTTON], likely: PUBLISH_WORDING, wholeForm: true },
  never: { selectors: [containing(['name'], ['preview', 'draft', 'cancel'])], wording: SIDE_WORDING },
  update: {
    addresses: [EDIT_ADDRESS],
    when: editFormOf([TITLE]),
    wording: '^update|save changes|更新|修改|обнов|сохранить изменения',
  },
  refusals: '.error, .errors, .errorlist, .alert-danger, .invalid-feedback, #errorExplanation',
};
