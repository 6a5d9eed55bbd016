/**
 * How to find an editor's parts. It is plain data, because it travels from the background to the page.
 * Selector lists are alternatives, best first. Patterns are the sources of regular expressions.
 */
export interface PageDescription {
  /** Addresses of the editor. Groups named `draft` and `qualifier` give those parts of the draft. */
  editors: string[];
  /** The page is an editor only where this selector matches. */
  editorWhen?: string;
  /** Title fields that are in no form. Each is an editor's, if a body and a button that publishes stand near it. */
  looseTitle?: string;
  /** Such an editor is none if it has one of these. */
  noArticleWith?: string;
  /** Elements whose shadow root, open or closed, may hold the parts. Same-origin frames are searched unasked. */
  shadowHosts?: string;
  title: string[];
  body: string[];
  /** Bodies that hold HTML source, whose tags do not count towards a size. */
  htmlFields?: string[];
  /** Other fields that are published. Without this: the form's own or, with no form, every text area on show. */
  extras?: string[];
  /** Where this matches, WordPress's block editor holds the draft. */
  blockEditorWhen?: string;
  /** The body is a Lexical editor whose cards do not show all that they hold. */
  isLexical?: boolean;
  /** An input whose value is the draft's id. */
  draftId?: string;
  /** A field that tells apart posts with the same title. */
  qualifier?: string[];
  /** The signed-in account: the first group of `pattern` in an attribute or, without one, in the text. */
  account?: { selector: string; attribute?: string; pattern: string };
  /** Independent signs of the final publish control. Any one is enough. */
  publish: ControlSigns & {
    /** The address that the control submits its form to. */
    target?: string;
    /** The control does other jobs while the title is hidden. */
    needsVisibleTitle?: boolean;
    /** Submitting the control's form with no button at all publishes too. */
    wholeForm?: boolean;
    /**
     * Set where the selectors only propose. Each `editorWhen` is then an editor of its own, and where some captions
     * match one of these patterns, only the controls that match the first such pattern count.
     */
    likely?: string[];
    /** The control is in a dialog or a later step, so it is not missing while that is closed. */
    comesLater?: boolean;
    /** Ctrl+Enter and Cmd+Enter publish. */
    shortcut?: boolean;
    /** A pattern for the caption of a control that also sends the post by email. */
    emailWording?: string;
  };
  /** What opens the panel that holds the final control. */
  opener?: ControlSigns;
  /** Controls that look like the final one and are not. */
  never?: ControlSigns;
  /** Signs that a published post is being edited. Its control signs are those of the final control or the opener. */
  update?: ControlSigns & { addresses?: string[]; when?: string };
  /** Forms in a list of posts that publish saved drafts, with no editor. */
  batches?: BatchForm[];
  /** Where the editor, served again, explains why it refused a post. */
  refusals?: string;
  /** Addresses of the pages whose markup is the account's own list. */
  listPages?: string[];
  /** A site that we know nothing of beyond what its page shows and its user has pointed at. */
  isGeneric?: boolean;
}

export interface BatchForm {
  /** Matches only while it is set to publish. Enter in one of its fields presses its control. */
  form: string;
  control: string;
  /** The drafts, where the form is not itself the one. Each has an `id` that ends in the draft's, and holds a title. */
  items?: string;
  title: string;
}

/** A hidden element that the block editor presses before each save that would publish. See block-editor.ts. */
export const SAVE_SIGNAL = 'publish-once-save';

export interface ControlSigns {
  selectors?: string[];
  /** Whole captions. Whitespace and letter case are ignored. */
  texts?: string[];
  /** A pattern to find anywhere in a button's caption. */
  wording?: string;
}

/** The user has said so of a taught editor. */
export function alwaysUpdates({ update }: PageDescription): boolean {
  return update?.addresses?.includes('') === true;
}

/** An input whose type is missing or unknown is a text field too. */
export const TEXT_INPUT = `input:not(${'hidden checkbox radio submit button reset image file password search email url tel number range color date time datetime-local'
  .split(' ')
  .map((type) => `[type="${type}" i]`)
  .join()})`;

const TITLE_WORDS = ['title', 'subject', 'summary', 'topic', 'headline', 'heading'];
const TITLE_LABELS = [...TITLE_WORDS, '标题', '標題', '主题', '主題', '主旨', 'аголовок', 'азвание', 'Тема'];
const PERSONS_TITLE = '[name*="job" i], [autocomplete*="honorific"], [autocomplete*="organization"]';

export const containing = (attributes: string[], words: string[]): string =>
  attributes.flatMap((attribute) => words.map((word) => `[${attribute}*="${word}" i]`)).join();

export const TITLE_FIELD = `${TEXT_INPUT}:is(${containing(['name', 'id'], TITLE_WORDS)}, ${containing(['placeholder', 'aria-label'], TITLE_LABELS)}):not(${PERSONS_TITLE})`;
