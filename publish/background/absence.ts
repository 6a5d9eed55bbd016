import { isPublished } from '../../core/identity';
import type { Attempt, Finding, Post } from '../../core/model';
import { titleKey } from '../../core/title';
import type { Platform } from '../../platforms/support/platform';
import { ReadError } from '../../platforms/support/replies';
import { isNormal } from '../model/replies';

/** The platform's clock may be behind ours. */
const CLOCK_SLACK_MS = 600_000;

/** A row that came with the press may be its post, under a title that was cut or could not be read. */
function mayBePostOf({ title, pressedAt }: Attempt, row: Post): boolean {
  const isNew = row.appearedAt >= pressedAt && row.at >= pressedAt - CLOCK_SLACK_MS;
  return isNew && !row.attemptId && isPublished(row) && titleKey(title).startsWith(titleKey(row.title));
}

/** What clean reads mean when none of them showed the attempt's post. Throws where that does not make it absent. */
export function absenceOf(platform: Platform, attempt: Attempt, rows: Post[]): Finding {
  const { reply, pageError, draftId, title } = attempt;
  const isExplained = Boolean(isNormal(reply) && pageError && platform.knownRefusals?.test(pageError.text));
  if (platform.listHidesReview && !isExplained) throw new ReadError('unlisted');
  // Where sending an id again only changes its post, a mistake here could make no copy.
  if (!(platform.keepsId && draftId)) {
    if (!titleKey(title)) throw new ReadError('untitled');
    if (rows.some((row) => mayBePostOf(attempt, row))) throw new ReadError('hidden');
  }
  return { kind: 'absent', byId: Boolean(platform.readPost && draftId), isExplained };
}
