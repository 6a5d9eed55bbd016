import { isPostDate } from '../../core/dates';
import { blockingPost, isPublished, toPost } from '../../core/identity';
import { mergedInto } from '../../core/merging';
import { type Post, type Row, UNKNOWN_ACCOUNT } from '../../core/model';
import { platformById } from '../../platforms/support/lookup';
import { db } from '../../runtime/database';
import { postsTitled } from '../copies/gate';
import { FileError } from '../files/file-error';
import { auditPost } from '../store';

/** Records a post on a person's word, for every account. Resolves to false where that is so already. */
export async function addPost(platform: string, typed: Pick<Row, 'title' | 'url' | 'publishedAt'>): Promise<boolean> {
  const { publishedAt = Date.now() } = typed;
  // A post may be scheduled, but a date further off is a slip of the hand.
  const lastYear = new Date().getFullYear() + 1;
  if (!isPostDate(publishedAt) || new Date(publishedAt).getFullYear() > lastYear)
    throw new FileError('post-date', String(lastYear));
  const owner = { platform, account: UNKNOWN_ACCOUNT };
  const { titleLimit } = platformById(platform) ?? {};
  const row = { ...typed, id: `person:${crypto.randomUUID()}`, state: 'live' as const };
  const post = toPost(row, { ...owner, source: 'person', now: Date.now(), titleLimit });
  return db.transaction('rw', db.posts, db.audit, async () => {
    const namesakes = (await postsTitled(platform, post.title)).filter(isPublished);
    if (namesakes.some((each) => each.forEveryAccount || each.account === UNKNOWN_ACCOUNT)) return false;
    const known = blockingPost(owner, namesakes);
    await db.posts.put(known ? mergedInto(known, post) : post);
    await auditPost(post, 'post-added', 0, 'person');
    return true;
  });
}

export function forgetPost({ platform, id }: Pick<Post, 'platform' | 'id'>): Promise<void> {
  return db.transaction('rw', db.posts, db.sketches, db.audit, db.troubles, async () => {
    const post = await db.posts.get([platform, id]);
    if (!post) return;
    await db.troubles.delete([platform, id]);
    await db.sketches.delete([platform, id]);
    await db.posts.delete([platform, id]);
    await auditPost(post, 'post-forgotten', 0, 'person');
  });
}

/** Empties every table, including any that is added later. */
export function clearDatabase(): Promise<void> {
  return db.transaction('rw', db.tables, async () => {
    for (const table of db.tables) if (table !== db.posts) await table.clear();
    // Last, so that its journal row survives to tell open pages.
    await db.posts.clear();
  });
}
