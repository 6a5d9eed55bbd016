import { titleKey } from '../../../core/title';
import type { Series } from './model';

/** `Day 5`, `[Day05]`, `D5 -`, `第 5 天：` or `День 5.` at the start of a title's key. */
const DAY_LABEL = /^[[(【#]*(?:(?:day|день)[-_#.]?(\d+)|d(\d+)(?=[\])】:|-])|第(\d+)[天日])[\])】:|.,、/_ -]*/u;

interface Parsed {
  key: string;
  day?: number;
  /** The key without its day label. */
  subject: string;
}

function parse(title: string): Parsed {
  const key = titleKey(title);
  const label = DAY_LABEL.exec(key);
  if (!label) return { key, subject: key };
  return { key, day: Number(label[1] ?? label[2] ?? label[3]), subject: key.slice(label[0].length) };
}

function agrees(title: Parsed, planned: Parsed | undefined, day: number): boolean {
  if (!planned?.key) return false;
  // The outline's own label wins, since some series begin at day 0.
  return title.key === planned.key || (title.subject === planned.subject && title.day === (planned.day ?? day));
}

const outlines = new WeakMap<string[], Parsed[]>();

function plannedTitles({ outline }: Series): Parsed[] {
  const planned = outlines.get(outline) ?? outline.map(parse);
  outlines.set(outline, planned);
  return planned;
}

/** Whether a title is the outline's for a day. It may add the day's label, or write that label in another way. */
export function agreesWithOutline(series: Series, title: string, day: number): boolean {
  return agrees(parse(title), plannedTitles(series)[day - 1], day);
}

/** The day that the outline has this title for. */
export function outlineDay(series: Series, title: string): number | undefined {
  const parsed = parse(title);
  return plannedTitles(series).findIndex((planned, index) => agrees(parsed, planned, index + 1)) + 1 || undefined;
}

function hasMarker({ marker }: Series, title: string): boolean {
  return marker !== '' && titleKey(title).includes(titleKey(marker));
}

export function isTitleOf(series: Series, title: string): boolean {
  return series.wholeAccount || outlineDay(series, title) !== undefined || hasMarker(series, title);
}

/** Whether a title that is not the outline's could still be meant for this day. */
export function mayBeFor(series: Series, title: string, day: number): boolean {
  const parsed = parse(title);
  const planned = plannedTitles(series)[day - 1];
  if (planned?.subject && parsed.subject === planned.subject) return true;
  return parsed.day === (planned?.day ?? day) && (series.marker === '' || hasMarker(series, title));
}
