import { type PageDescription, SAVE_SIGNAL } from '../../core/page-description';

const anyOf = (attribute: string, values: string[]): string =>
  `:is(${values.map((value) => `[${attribute}="${value}"]`)})`;

const OUT = ['publish', 'future', 'private'];
const PUBLISHING = `[name="_status"] option${anyOf('value', [...OUT, 'pending'])}:checked`;
const IS_DRAFT = ':is(.status-draft, .status-pending)';

/** No caption decides: the button reads Save on a new private post, and Publish on one that is out already. */
export const page: PageDescription = {
  editors: ['/wp-admin/post-new\\.php', '/wp-admin/post\\.php\\?.*\\bpost=\\d+'],
  // The classic editor gives only a type that visitors can see an address, and the block editor also edits a theme's parts.
  editorWhen: 'body:is(.block-editor-page, :has(#edit-slug-box)) #post_type:not([value^="wp_"], [value="attachment"])',
  // Block editor (in the canvas frame since 6.3), then classic editor.
  title: [
    '.editor-post-title__input',
    '.wp-block-post-title[contenteditable]',
    'input#title',
    'input[name="post_title"]',
  ],
  body: ['.is-root-container', 'body#tinymce', 'textarea#content'],
  htmlFields: ['textarea#content'],
  extras: ['textarea#excerpt'],
  blockEditorWhen: 'body.block-editor-page',
  draftId: '#post_ID',
  // A page and a post may share a title.
  qualifier: ['#post_type', '.post_type_page'],
  account: { selector: '#user-id', attribute: 'value', pattern: '(\\d+)' },
  publish: {
    selectors: [
      '.editor-post-publish-button',
      '#publish',
      '[type="submit"][name="publish"]',
      // Enter in the title presses the first of these, which saves a private post as such.
      'form#post:has(#visibility-radio-private:checked) :is(#save, #save-post)',
    ],
  },
  opener: { selectors: ['.editor-post-publish-panel__toggle'] },
  // While a pattern has unsaved changes, the button only opens the list of what to save.
  never: { selectors: ['.editor-post-publish-panel__toggle', `body:has(${SAVE_SIGNAL}[data-others]) button`] },
  update: {
    when: `${SAVE_SIGNAL}${anyOf('data-status', OUT)}, body:not(:has(${SAVE_SIGNAL})) #original_post_status${anyOf('value', OUT)}`,
  },
  batches: [
    // Quick Edit. Its row follows the post's own, after a spacer.
    {
      form: `tr${IS_DRAFT} + tr.hidden + tr.inline-editor[id^="edit-"]:has(${PUBLISHING}, [name="keep_private"]:checked)`,
      control: 'button.save',
      title: '[name="post_title"]',
    },
    {
      form: `#bulk-edit.inline-editor:has(${PUBLISHING})`,
      control: '#bulk_edit',
      items: `#the-list > tr${IS_DRAFT}:has(.check-column input:checked)`,
      title: '.hidden .post_title',
    },
  ],
};
