import type { Post } from '../../core/model';
import { db } from '../../runtime/database';
import type { Job } from '../../runtime/jobs';
import { checkPost } from '../check-post';
import { nextCheckAt, troubleIfUnchecked } from './transitions';

async function check(due: Post): Promise<void> {
  const startedAt = Date.now();
  const problem = await checkPost(due);
  await db.transaction('rw', db.posts, db.troubles, async () => {
    const key: [string, string] = [due.platform, due.id];
    const [post, held] = await Promise.all([db.posts.get(key), db.troubles.get(key)]);
    // A read that showed the post has planned the next one.
    if (!post || (post.checkAt ?? Infinity) > startedAt) return;
    await db.posts.put({ ...post, checkAt: nextCheckAt(post, Date.now()) });
    const trouble = problem && troubleIfUnchecked(post, held, Date.now());
    if (trouble) await db.troubles.put(trouble);
  });
}

/** Reads each scheduled post just after its time, and again while it has not gone out. */
export async function scheduleJobs(now: number): Promise<Job[]> {
  const [due, next] = await Promise.all([
    db.posts.where('checkAt').belowOrEqual(now).first(),
    db.posts.where('checkAt').above(now).first(),
  ]);
  const post = due ?? next;
  return post
    ? [{ key: 'scheduled posts', dueAt: post.checkAt ?? now, hasDeadline: true, run: () => check(post) }]
    : [];
}
