import type { Post, ReadProblem } from '../core/model';
import { ReadError } from '../platforms/support/replies';
import { announceChange } from '../runtime/changes';
import { db } from '../runtime/database';
import { takeOwnPage } from './lists/page';
import { refreshList } from './lists/sync';
import { guardedPlatform } from './platforms';
import { problemOf, readPlatform } from './reader';
import { markGone } from './store';

async function read(post: Post): Promise<void> {
  const platform = await guardedPlatform(post.platform);
  if (!platform) throw new ReadError('off');
  const { isDeleted, readPost } = platform;
  if (isDeleted) {
    if (await readPlatform(platform, (http) => isDeleted(http, post.url), post)) await markGone([post]);
    else if (post.state !== 'live' && platform.readList) await refreshList(platform, post.account, post.id);
  } else if (platform.keepsId && readPost) {
    const row = await readPlatform(platform, (http) => readPost(http, post), post);
    await (row ? takeOwnPage(platform, post.account, row) : markGone([post]));
  } else {
    if (!platform.readList) throw new ReadError(platform.passive ? 'passive' : 'no-list');
    await refreshList(platform, post.account, post.id);
    const problem = (await db.lists.get([post.platform, post.account]))?.problem;
    if (problem) throw new ReadError(problem);
  }
}

/** Reads what has become of one post, in the cheapest way that its platform has. Resolves to why it could not. */
export function checkPost(post: Post): Promise<ReadProblem | undefined> {
  return read(post)
    .then(() => undefined, problemOf)
    .finally(announceChange);
}
