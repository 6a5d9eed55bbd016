// A false stop swallows a rightful click, so whatever looks typed by a person, not issued by a machine, passes.

const MARKER = /example|sample|placeholder|redacted|replace|changeme|dummy|\byour|your[_-]|x{5}|\*\*|\.\.\.|[<>{}$]/i;
/** Stripe's documentation hands out such keys, and they move no money. */
const TEST_MODE = /^[sr]k_test_/;
const KEYBOARD_RUN = /123456|654321|abcdef|qwerty|asdfgh|a1b2c3/i;
const REPETITION = /(.)\1{6}|(.{2,8})\2{3}/;
const WORD = /[A-Z]?[a-z]{2,}|[A-Z]{2,}(?=[_-])|(?<=[_-])[A-Z]{2,}$|[\W_]/g;
const MIN_TOKEN_LENGTH = 16;

/** Random letters fall into words only by rare chance. */
function isWords(value: string): boolean {
  return value.replace(WORD, '').length <= 1;
}

export function isPlaceholder(token: string): boolean {
  return (
    token.length < MIN_TOKEN_LENGTH ||
    MARKER.test(token) ||
    TEST_MODE.test(token) ||
    KEYBOARD_RUN.test(token) ||
    REPETITION.test(token) ||
    isWords(token)
  );
}

const EXAMPLE_PASSWORD = /pass|pwd|secret|admin|root|test|demo|1234/i;
const UNREACHABLE_HOST =
  /^[^.]*$|^(?:127|10|0|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.|\.(?:local|localhost|internal|test|invalid)$|example|your|xxx/i;

/** Tutorials are full of database addresses. One counts only if a reader could connect with it. */
export function isExampleLogin(password: string, host: string): boolean {
  const isGuessable = password.length < 8 || isWords(password) || EXAMPLE_PASSWORD.test(password);
  return isGuessable || MARKER.test(password) || UNREACHABLE_HOST.test(host);
}
