/* An outline's titles that are published already. They are settled when the series is saved, and not met at night. */
import { blockingPost, isSameOwner, type Owner } from '../../../core/identity';
import type { Draft, Post } from '../../../core/model';
import { titleKey } from '../../../core/title';
import { letTitleRepeat, postsTitled } from '../../../history/copies/gate';
import { db } from '../../../runtime/database';
import { daysOf } from '../model/calendar';
import type { Series } from '../model/model';
import { outlineDay } from '../model/titles';

export interface Clash {
  day: number;
  title: string;
  /** Newest first. Their titles may add the day's label. */
  posts: Post[];
}

/** `repeats`: the text will be new. `again`: the old post is to go out a second time. */
export type Settlement = 'repeats' | 'again';

export async function clashesOf(series: Series, now: number): Promise<Clash[]> {
  const { platform, outline, republishes = {} } = series;
  if (!outline.some(Boolean)) return [];
  const [history, repeating] = await Promise.all([
    db.posts.where('[platform+at]').between([platform, -Infinity], [platform, Infinity]).toArray(),
    db.repeatingTitles.where({ platform }).toArray(),
  ]);
  const labelled = history.map((post) => ({ post, day: outlineDay(series, post.title) })).filter(({ day }) => day);
  const clashes: Clash[] = [];
  for (const { number: day, opensAt, endsAt } of daysOf(series)) {
    const title = outline[day - 1];
    if (!title || endsAt <= now) continue;
    const found = [
      ...(await postsTitled(platform, title)),
      ...labelled.flatMap((each) => (each.day === day ? each.post : [])),
    ];
    const clashing = (post: Post): boolean => {
      const isTheDays = post.at >= opensAt && post.at < endsAt && (post.source === 'platform' || post.attemptId);
      const isSettled =
        post.at <= (republishes[titleKey(title)] ?? -Infinity) || repeating.some(({ key }) => post.keys[0] === key);
      return !isTheDays && !isSettled && blockingPost(series, [post]) !== undefined;
    };
    const posts = [...new Map(found.filter(clashing).map((post) => [post.id, post])).values()];
    if (posts.length > 0) clashes.push({ day, title, posts: posts.sort((a, b) => b.at - a.at) });
  }
  return clashes;
}

/** Gives the series as it is to be saved. */
export async function settle(series: Series, choices: [Clash, Settlement][], now: number): Promise<Series> {
  const republishes = { ...series.republishes };
  for (const [{ title, posts }, choice] of choices) {
    if (choice === 'again') republishes[titleKey(title)] = Math.max(now, ...posts.map(({ at }) => at));
    else for (const each of [title, ...posts.map((post) => post.title)]) await letTitleRepeat(series.platform, each);
  }
  return { ...series, republishes };
}

/** For a draft of a running series that the author chose to publish again: the time until which its copies are excused. */
export async function excusedUntil(draft: Draft & Owner): Promise<number | undefined> {
  const now = Date.now();
  for (const series of await db.series.where({ platform: draft.platform }).toArray()) {
    if (!series.republishes || !isSameOwner(series, draft)) continue;
    const title = series.outline[(outlineDay(series, draft.title) ?? 0) - 1];
    const until = title === undefined ? undefined : series.republishes[titleKey(title)];
    if (until !== undefined && now < (daysOf(series).at(-1)?.endsAt ?? 0)) return until;
  }
  return undefined;
}
