/** Bodies shorter than this are too often alike ("Thanks", "TODO") to identify a post that has a title. */
const MIN_TELLING_LENGTH = 20;
/** Only both ends of a long body are hashed, because this runs inside the click. */
const SAMPLE = 4_000;

/** A 64-bit digest of a body that ignores whitespace. Empty where the body cannot identify the post. */
export function fingerprint(body: string, hasTitle: boolean): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  const absorb = (from: number, step: number): number => {
    let count = 0;
    for (let at = from; at >= 0 && at < body.length && count < SAMPLE; at += step) {
      const unit = body.charCodeAt(at);
      if (unit <= 0x20 || unit === 0xa0 || unit === 0x200b || unit === 0xfeff) continue;
      low = Math.imul(low ^ unit, 0x01000193);
      high = Math.imul(high ^ unit, 0x85ebca6b) ^ (high >>> 13);
      count++;
    }
    return count;
  };
  const length = absorb(0, 1);
  absorb(body.length - 1, -1);
  if (length < (hasTitle ? MIN_TELLING_LENGTH : 1)) return '';
  return `${(low >>> 0).toString(36)}-${(high >>> 0).toString(36)}`;
}
