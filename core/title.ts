import { decodeHTMLStrict } from 'entities/decode';
import { MAX_TITLE_LENGTH } from './limits';

// ‼ and ⁉ are punctuation, and NFKC spells them out.
const EMOJI = /(?![‼⁉])[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]/gu;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2800]|\u20e3|(?!\s)\p{Cc}/gu;
const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;
const ELLIPSIS = '...';

/** What must be left before an ellipsis to identify a title. A CJK character counts twice. */
const MIN_STEM_WEIGHT = 16;
const MAX_STEM_LENGTH = 300;

/** Platforms escape text that is already escaped, so one pass is not enough. */
function decodeEntities(text: string): string {
  const decoded = decodeHTMLStrict(text);
  return decoded === text ? text : decodeEntities(decoded);
}

/** Unicode full case folding: the round trip gives ß → ss, and must spare the Turkish dotless ı. */
function foldCase(text: string): string {
  return text.replace(/[^ı]+/g, (run) => run.toLowerCase().toUpperCase().toLowerCase()).replaceAll('ς', 'σ');
}

function fold(text: string): string {
  // NFKC would split ´ into a space and an accent.
  return foldCase(text.replaceAll('´', "'").normalize('NFKC'))
    .replace(/\s+/g, (space, at: number, all: string) => {
      const betweenDigits = /^\d\d$/.test(`${all[at - 1]}${all[at + space.length]}`);
      return betweenDigits ? ' ' : '';
    })
    .normalize('NFC')
    .replace(/[\p{Pi}\p{Pf}"'‚„′ʼ「」『』〝〞〟]+/gu, "'")
    .replace(/[\p{Pd}−─]+/gu, (dashes) => (/^[〜〰]+$/.test(dashes) ? '~' : '-'))
    .replace(/[.。]{3,}|⋯+/g, ELLIPSIS)
    .replace(/(?<=\d)×(?=\d)/g, 'x');
}

/** The part of a title that survives what platforms do to it. Empty for a post without a title. */
export function titleKey(title: string): string {
  const visible = decodeEntities(title.slice(0, MAX_TITLE_LENGTH)).replace(INVISIBLE, '');
  const words = fold(visible.replaceAll('🔟', '10').replace(EMOJI, ' '));
  return /[\p{L}\p{N}]/u.test(words) ? words : fold(visible);
}

/** For a published title that shows signs of a cut: the key of what was left. */
export function cutStem(published: string, limit?: number): string | undefined {
  const key = titleKey(published);
  if (key.endsWith(ELLIPSIS)) {
    const stem = key.slice(0, -ELLIPSIS.length);
    const weight = stem.length + (stem.match(WIDE)?.length ?? 0);
    if (weight >= MIN_STEM_WEIGHT && stem.length <= MAX_STEM_LENGTH) return key;
  }
  const text = decodeEntities(published).trim();
  const atLimit = text.length === limit || [...text].length === limit;
  return atLimit && key ? key.replace(/(?<=.)\.\.\.$/, '') : undefined;
}

/** Everything under which a draft's title could have been published: whole keys, and stems of cut titles. */
export function titleProbes(draft: string, limit?: number): { keys: string[]; stems: string[] } {
  const key = titleKey(draft);
  if (!key) return { keys: [], stems: [] };
  const text = draft.trim();
  const overLimit = limit !== undefined && text.length > limit;
  // Platforms count either UTF-16 units or code points.
  const cuts = overLimit ? [text.slice(0, limit).toWellFormed(), [...text].slice(0, limit).join('')] : [];
  const stems: string[] = [];
  for (let length = 1; length < key.length && length <= MAX_STEM_LENGTH; length++) {
    // An ellipsis that the author typed at this very place is no cut.
    if (key.startsWith(ELLIPSIS, length)) continue;
    stems.push(key.slice(0, length) + ELLIPSIS);
    if (overLimit) stems.push(key.slice(0, length));
  }
  const keys = new Set([key, ...cuts.map((cut) => titleKey(cut.replace(/\ufffd$/, '')))]);
  return { keys: [...keys].filter(Boolean), stems };
}

/** Whether a published title is the draft's, whole or truly cut. The history answers the same from its indexes. */
export function isSameTitle(draft: string, published: string, limit?: number): boolean {
  const { keys, stems } = titleProbes(draft, limit);
  const stem = cutStem(published, limit);
  return keys.includes(titleKey(published)) || (stem !== undefined && stems.includes(stem));
}
