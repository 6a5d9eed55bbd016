/*
 * What an ordinary run plays in Chromium alone, because it varies only what is the same in every browser: a wording, a
 * platform's description, a rule. Firefox plays the rest, and `npm test -- --mode everything` plays these there too.
 *
 * A test belongs here only if Firefox keeps another that takes the same way through the browser: the order of request
 * events, session rules, the worker's life, injection, shadow roots, permissions, containers and the page's own world.
 */

export const CHROMIUM_ONLY_FILES = [
  // Self-hosted software is one more description, and Firefox plays WordPress.
  'ghost',
  // Comparisons of texts, and forms of the dashboard.
  'same-post',
  'series-dashboard',
];

/** For each file, parts of test names. A name begins with those of its `describe` blocks. */
export const CHROMIUM_ONLY_TESTS: Record<string, (string | RegExp)[]> = {
  alerts: ['Discord gets', 'stays unconfirmed', 'a signed bot'],
  'any-site': [
    'waits unlisted',
    'filled-in subject',
    'every button that saves',
    'returns to its index',
    'Fossil’s forum',
  ],
  boxes: [/^(?:a search|a payment|an edit) is never stopped/],
  contract: [
    // Firefox plays one of each kind: a script's request, a form, a closed shadow root, a frame, and real software.
    /^(?!juejin|ithelp|xiaohongshu|bilibili-article|wordpress)/,
    /^(?!ithelp).* a title published elsewhere/,
    /^(?!juejin|wordpress-classic).* saving a draft/,
    /^(?!juejin|ithelp|wordpress-classic).* a 504/,
    'with every class renamed',
    /^(?!juejin|ithelp).* publish address renamed/,
  ],
  everywhere: ['forms that are no posts'],
  example: ['a refusal exits', 'an unknown result'],
  faults: ['without the guard'],
  'flows-duplicates': [/reads like a refusal.*(?:en 1|zh 1)/, 'is a publish', 'a saved draft', 'mistakenly called'],
  'flows-harm': ['is never read back', /no token.*undefined/, 'the clock is set back'],
  'flows-rightful': [
    'an autosaved draft',
    /^a (?:checking page|sign-in) that posts/,
    'a captcha’s answer',
    'unmarked complaint 200',
    'an expired session',
    'an edit that has',
  ],
  'kept-text': ['expired 200', 'outlasts the next post', 'a week old'],
  languages: ['zh-TW'],
  listings: ['columns are chosen'],
  'real-apps': [/^(?!WordPress)/, 'without the guard'],
  repeats: [/^juejin (?:a second tab|of two tabs)/, 'empties itself', 'not JSON'],
  rightful: [
    'missing-tag',
    'a clear refusal',
    /^ithelp (?:the platform’s|“Publish again)/,
    /^Juejin: /,
    'an update right after',
    'no longer blocks',
    'allows one retry',
  ],
  secrets: [
    'a change of only',
    /a key in a (?:Shortcode|link)/,
    'classic editor’s excerpt',
    'a fingerprint',
    'a scheduled draft',
  ],
  series: ['is quarantined', 'a signed-out list', 'on Juejin', 'wordpress-classic'],
  'series-obstacles': ['a second click', 'a deleted draft', 'a reserve that was saved', 'finds unsaved changes'],
  'site-check': ['a passive platform'],
  teaching: ['several editors', 'blank space', 'opens a dialog', 'said to update'],
  traps: [
    'a refusal inside HTTP 200',
    'stops blocking',
    'rednote',
    /^xiaohongshu (?:notes without|a note that)/,
    /^bilibili (?:a video in review|after each round|-799|bilibili-video is guarded when embedded: frame)/,
    /^csdn (?:the opener|with every class)/,
    /^(?:xueqiu|avito|zhihu|douyin) /,
  ],
  trouble: [/^a list that is (?!huge)/, 'switching accounts', 'an empty title'],
  wordpress: [/^WordPress 6\.1/, 'one id goes', 'after a 504', 'its own post type', 'Status radio'],
};
