import browser from 'webextension-polyfill';
import { isPublished } from '../../core/identity';
import type { Post } from '../../core/model';
import { t } from '../../locales/translate';
import { platformName } from '../../platforms/support/lookup';
import { db } from '../../runtime/database';
import { raiseAlert } from '../../runtime/outbox';
import { twinsOf } from './groups';

const DAY = 86_400_000;

/** The press may not have claimed its post yet. */
async function wasChosen({ platform, attemptId }: Post): Promise<boolean> {
  const recent = await db.attempts
    .where('changedAt')
    .above(Date.now() - DAY)
    .toArray();
  return recent.some((each) => each.platform === platform && each.olderPost && (each.id === attemptId || !each.post));
}

/** Raises an alert for each of these new posts that is a second copy, unless the user chose to make it here. */
export async function tellOfCopies(fresh: Pick<Post, 'platform' | 'id'>[]): Promise<void> {
  for (const post of await db.posts.bulkGet(fresh.map(({ platform, id }) => [platform, id]))) {
    const twins = post && isPublished(post) ? await twinsOf(post) : [];
    if (!post || twins.length === 0) continue;
    // Two copies that come in one read are one piece of news.
    const [newest = post] = [post, ...twins].sort((a, b) => b.at - a.at || b.id.localeCompare(a.id));
    if (await wasChosen(newest)) continue;
    await raiseAlert({
      key: `post ${post.platform} ${newest.id} copy`,
      level: 'warn',
      heading: t('copyAlertHeading', platformName(post.platform)),
      text: t('copyAlertText', newest.title || t('untitled'), platformName(post.platform)),
      url: browser.runtime.getURL('/options.html#duplicates'),
    });
  }
}
