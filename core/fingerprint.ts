/** A 64-bit digest of a body that ignores whitespace. Empty for an empty body. */
export function fingerprint(body: string): string {
  const text = body.replace(/[\s\u200b]+/g, '');
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x85ebca6b) ^ (high >>> 13);
  }
  return text && `${(low >>> 0).toString(36)}-${(high >>> 0).toString(36)}`;
}
