/*
 * Addresses carry sessions and CSRF tokens under any name, so a part is kept only where its name and its value
 * together have the shape of something that names a page. What is kept is kept letter for letter.
 */

const WEB_ADDRESS = /^(https?:\/\/)(?:[^/?#]*@)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
/** Java's `;jsessionid=…`, ASP.NET's `/(S(…))` and a JWT as a segment. */
const TOKEN_IN_PATH = /;[\w.-]+=[^/]*|\/\((?:[A-Z]\([\w-]+\))+\)[^/]*|\/eyJ[\w-]+\.[\w-]+\.[^/]+/g;

const TOKEN_NAME =
  /token|nonce|[cx]srf|sess|auth(?!or(?!iz))|key$|secret|^sig|pass|pwd|hash|jwt|^(?:[a-z]{0,3}_)?sid$|^(?:cfid|code|state|ticket|otp|pin)$/i;

const ITEM = '(?:show|view)?(?:post|page|topic|thread|article|entry|item|story|node|note|issue|bug|doc|blog|news)';
const ITEM_NAME = new RegExp(`^(?:id|uuid|guid|slug|name|title|v|${ITEM}(?:[_-]?(?:id|name|slug))?)$`, 'i');
const NUMBER_NAME = /id$|^(?:p|no|num|board|forum|cat|category|section)$/i;
const VIEW_NAME = /^(?:mod|module|controller|option|view|route|[pqrn]|type|post_type|status|lang|section|feed)$/i;
const VERB_NAME = /^(?:action|act|do|op|mode|task|cmd)$/i;
const HARMLESS_VERB = /^(?:view|show|read|display|detail|edit|new|post$|reply|write|preview|draft)[a-z_]{0,12}$/i;

const OBJECT_ID = /^[\da-f]{24}$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // An older encoding, such as GBK: its bytes stand for letters all the same.
    return text.replace(/%[\da-f]{2}/gi, ' ');
  }
}

/** Random letters change case, or turn into digits, every character or two. */
function isSteady(text: string): boolean {
  const changes = text.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g) ?? [];
  return changes.length <= Math.max(3, text.length / 6);
}

function isWord(word: string): boolean {
  const isHex = /^(?=.*\d)(?=.*[a-f])[\da-f]{8,}$/i.test(word);
  const numbers = word.match(/\d+/g) ?? [];
  return word.length <= 5 || (!isHex && word.length <= 30 && numbers.length <= 1 && isSteady(word));
}

function isWords(text: string): boolean {
  const plain = decoded(text);
  return plain !== '' && !plain.includes('=') && isSteady(plain) && plain.split(/[^A-Za-z\d]+/).every(isWord);
}

/** What a parameter may look like: its name, and its value. */
const SHAPES: [name: RegExp, isValue: (value: string) => boolean][] = [
  [ITEM_NAME, (value) => isWords(value) || /^(?:[\da-f]{6,64}|[\w-]{1,12})$/.test(value) || UUID.test(value)],
  [NUMBER_NAME, (value) => /^\d{1,20}$/.test(value) || /^\d{1,10}\.\w{1,12}$/.test(value)],
  [/^[a-z]$/i, (value) => /^\d{1,9}$/.test(value) && value !== '0'],
  [VIEW_NAME, isWords],
  [VERB_NAME, (value) => HARMLESS_VERB.test(value)],
  // Without one of these, an unpublished page would pass for the post's own.
  [/^(?:preview|draft|edit)$/i, (value) => /^(?:|1|true|yes)$/.test(value)],
  // Under any other name, 0 and 1 are flags, and a longer number could be a code.
  [/./, (value) => /^(?:[2-9]|[1-9]\d{1,4})$/.test(value)],
];

function isKept(parameter: string): boolean {
  const [name = '', value] = parameter.split(/=(.*)/s);
  // Some sites put a path or a page's name where the parameters go.
  if (value === undefined && /[/\dA-Z%]/.test(name)) return isWords(name);
  return (
    !TOKEN_NAME.test(name) &&
    isWords(name) &&
    SHAPES.some(([names, isValue]) => names.test(name) && isValue(value ?? ''))
  );
}

function keptQuery(query = ''): string {
  const parameters = `&${query}`.match(/[&;][^&;]+/g) ?? [];
  return parameters
    .filter((each) => isKept(each.slice(1)))
    .join('')
    .slice(1);
}

function keptRoute(route: string): string {
  const segments = route.split('/');
  const end = segments.findIndex((each) => each !== '' && !isWords(each) && !OBJECT_ID.test(each) && !UUID.test(each));
  return (end < 0 ? segments : segments.slice(0, end)).join('/');
}

function keptFragment(fragment = ''): string {
  if (!/^!?\//.test(fragment)) {
    if (fragment.includes('=')) return keptQuery(fragment).includes('=') ? keptQuery(fragment) : '';
    return isWords(fragment) || OBJECT_ID.test(fragment) ? fragment : '';
  }
  const [route = '', query] = fragment.split(/\?(.*)/s);
  return keptRoute(route) + prefixed('?', keptQuery(query));
}

function prefixed(mark: string, part: string): string {
  return part && mark + part;
}

/** Only what reading back and linking need of a web address. Any other text, such as a post's id, is left as it is. */
export function storedAddress(url: string): string {
  const [, scheme, path = '', query, fragment] = WEB_ADDRESS.exec(url) ?? [];
  if (!scheme) return url;
  return (
    scheme + path.replace(TOKEN_IN_PATH, '') + prefixed('?', keptQuery(query)) + prefixed('#', keptFragment(fragment))
  );
}

/** The same for every address that stands in a text. */
export function withStoredAddresses(text: string): string {
  return text.replace(/https?:\/\/[^\s"<>]+/gi, storedAddress);
}

/** Whether an address that must be kept whole, such as a private feed's, seems to let its holder in. */
export function holdsToken(url: string): boolean {
  const [, scheme = '', path = '', query = '', fragment = ''] = WEB_ADDRESS.exec(url) ?? [];
  const isToken = (parameter: string): boolean => {
    const [name = '', value = ''] = parameter.split(/=(.*)/s);
    // Trackers filter by `state=open`, which lets nobody in.
    const isNamed = TOKEN_NAME.test(name) && name !== 'state';
    return (
      !isKept(parameter) &&
      (isNamed ||
        !decoded(`${name} ${value}`)
          .split(/[^A-Za-z\d]+/)
          .every(isWord))
    );
  };
  return (
    !url.startsWith(scheme + path.replace(TOKEN_IN_PATH, '')) || `${query}&${fragment}`.split(/[&;?]/).some(isToken)
  );
}
