/* A platform's list may shorten, lengthen or abbreviate the address that its form sent. The words are Russian. */

const STREET_KIND =
  /^(?:улица|проспект|просп|переулок|шоссе|бульвар|проезд|набережная|площадь|тупик|аллея|линия|город|россия)$/;
/** Parts that one wording has and another leaves out. */
const AREA = /(?:^|\s)(?:м\.|(?:метро|р-н|район|мкр|микрорайон|округ|обл|область|край|республика)(?!\p{L}))/u;
const HOUSE = /^(?:д\.?|дом)?\s*(\d+)(?!\d|-\p{L})/u;

/** Endings vary, and short words are mostly abbreviations. */
function stems(parts: string[]): string[] {
  const words = parts.join(' ').match(/\p{L}{4,}/gu) ?? [];
  return words.filter((word) => !STREET_KIND.test(word)).map((word) => word.slice(0, 4));
}

function parse(address: string): { town: string[]; street: string[]; house: string } | undefined {
  const parts = address
    .toLowerCase()
    .replaceAll('ё', 'е')
    .split(',')
    .map((part) => part.trim())
    .filter((part) => !AREA.test(part));
  const at = parts.findIndex(
    (part, index) => index > 0 && HOUSE.test(part) && !/\p{L}{4,}/u.test(part.replace(/корпус|строение/g, '')),
  );
  const house = HOUSE.exec(parts[at] ?? '')?.[1];
  return house ? { town: stems(parts.slice(0, at - 1)), street: stems(parts.slice(at - 1, at)), house } : undefined;
}

const differ = (a: string[], b: string[]): boolean =>
  a.length > 0 && b.length > 0 && !a.some((stem) => b.includes(stem));

/** False only where both name a house, and clearly not the same one. */
export function mayBeSamePlace(first: string, second: string): boolean {
  const [a, b] = [parse(first), parse(second)];
  return !a || !b || (a.house === b.house && !differ(a.street, b.street) && !differ(a.town, b.town));
}
