/* From what a page reports of its editor to the draft that the gates see. */
import type { Draft } from '../../core/model';
import { type Measures, MIN_TELLING_BYTES } from '../../core/preflight';
import { titleKey } from '../../core/title';
import type { PageDraft } from './messages';
import type { GuardState, SentTitle } from './state';

const MAX_SENT_TITLES = 100;

export function sentTitle({ titles }: GuardState, platform: string, title: string): SentTitle | undefined {
  const key = titleKey(title);
  return titles.find((sent) => sent.platform === platform && sent.key === key);
}

export function rememberTitle(state: GuardState, platform: string, draft: Draft, saved: boolean, tabId: number): void {
  const key = titleKey(draft.title);
  const known = sentTitle(state, platform, draft.title);
  const sent = { tabId, platform, key, prefilled: Boolean(draft.prefilled), saved };
  if (key) state.titles = [...state.titles.filter((each) => each !== known), sent].slice(-MAX_SENT_TITLES);
}

export function toDraft(state: GuardState, platform: string, reported: PageDraft, measures?: Measures): Draft {
  const { served, itemIds: _, ...draft } = reported;
  // A title that came without a text is the site's, such as a reply's subject, unless the user sent it there first.
  const prefilled = served?.title && (sentTitle(state, platform, draft.title)?.prefilled ?? !served.body);
  const isTelling = !draft.title || prefilled || (measures?.identityBytes ?? 0) >= MIN_TELLING_BYTES;
  const body = (isTelling && measures?.fingerprint) || '';
  return { ...draft, prefilled, saved: draft.saved || served?.body, body, sketch: measures?.sketch };
}
