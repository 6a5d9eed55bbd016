// Node reads GBK but does not write it.
const decoder = new TextDecoder('gbk');
let codes: Map<string, number[]> | undefined;

function* allCodes() {
  for (let lead = 0x81; lead < 0xff; lead++) {
    for (let trail = 0x40; trail < 0xff; trail++)
      yield [decoder.decode(Uint8Array.of(lead, trail)), [lead, trail]] as const;
  }
}

export function toGbk(text: string) {
  codes ??= new Map(allCodes());
  const encode = (character: string) =>
    codes.get(character) ?? [...Buffer.from(character < '\x80' ? character : `&#${character.codePointAt(0)};`)];
  return Buffer.from([...text].flatMap(encode));
}

export function gbkFormOf(body: Buffer) {
  const toByte = (_: string, hex: string) => String.fromCharCode(Number.parseInt(hex, 16));
  const decode = (part: string) =>
    decoder.decode(Buffer.from(part.replaceAll('+', ' ').replace(/%(\w\w)/g, toByte), 'latin1'));
  return Object.fromEntries(`${body}`.split('&').map((pair) => pair.split('=').map(decode)));
}
