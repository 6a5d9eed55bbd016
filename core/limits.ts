/** Longer titles are compared and stored by their start. The platforms' own limits are 20 to 100. */
export const MAX_TITLE_LENGTH = 1_000;

/** A list page or a post's page is a few hundred kilobytes. */
export const MAX_REPLY_BYTES = 8_000_000;

export const READ_TIMEOUT_MS = 15_000;

/** Stops a list that never ends. At ten rows a page, this is 50,000 posts. */
export const MAX_LIST_PAGES = 5_000;

/** When to say that a press has sent nothing. A request that leaves later still counts. */
export const SILENCE_MS = 1_500;

/** More forms than this on one page are a list of items, not editors. */
export const MAX_EDITORS = 20;

/** Only this much of a body is measured and scanned. The longest platform limit that we know is 100,000. */
export const MAX_BODY_LENGTH = 2_000_000;

/** The most rows that WordPress shows on one screen. */
export const MAX_BATCH = 999;
